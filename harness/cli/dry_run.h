// What --dry-run shows: the matches, their game counts, and the programs that they would start.
#pragma once

#include "harness/experiment/experiment.h"
#include "harness/format/format.h"

bool dry_run_print(const Experiment *experiment, Format format, FILE *out, Error *error);
