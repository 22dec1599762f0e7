// One model of a stored run, which every format renders.
#pragma once

#include <stdio.h>

#include "harness/results/ledger.h"
#include "harness/support/escape.h"

typedef struct Report Report;

// The ledger is finished, and outlives the report.
Report *report_build(Ledger *ledger, Error *error);
void report_destroy(Report *report);

// A shard has no verdict, and an unfinished run never passes.
Verdict report_verdict(const Report *report);
bool report_write(const Report *report, Format format, FILE *out, Error *error);
void report_write_junit(const Report *report, FILE *out);
