// The programs that a dry run lists.
#pragma once

#include "harness/experiment/model.h"
#include "harness/format/format.h"
#include "harness/format/json.h"

bool dry_run_programs_write(const Experiment *experiment, Json *json, Error *error);
// Prints nothing if there are none.
bool dry_run_programs_print(const Experiment *experiment, Format format, FILE *out, Error *error);
