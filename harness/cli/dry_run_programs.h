// The programs that a dry run lists.
#pragma once

#include "harness/plan/plan.h"
#include "harness/support/escape.h"
#include "harness/support/json.h"

bool dry_run_programs_write(const Plan *plan, Json *json, Error *error);
// Prints nothing if there are none.
bool dry_run_programs_print(const Plan *plan, Format format, FILE *out, Error *error);
