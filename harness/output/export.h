// A run's games, a row each, for a spreadsheet or a data frame.
#pragma once

#include "harness/store/runs.h"
#include "harness/support/escape.h"

// As CSV, or as a JSON list of objects with the same keys. It needs no rules, and little memory.
bool export_run(Store *store, const Run *run, Format format, FILE *out, Error *error);
