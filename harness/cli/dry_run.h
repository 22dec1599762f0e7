// What --dry-run shows: the matches, their game counts, and the programs that they would start.
#pragma once

#include "harness/config/config.h"
#include "harness/support/escape.h"

bool dry_run_print(Plan *plan, Format format, FILE *out, Error *error);
