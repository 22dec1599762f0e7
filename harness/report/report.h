// One model of a stored run, which every format renders.
#pragma once

#include <stdio.h>

#include "harness/format/format.h"
#include "harness/store/store.h"

typedef struct Report Report;

// Run 0 is the latest. The store must outlive the report. Only the page's boards need `plugins`,
// which may be NULL.
Report *report_build(Store *store, int64_t run, const Plugins *plugins, Error *error);
void report_destroy(Report *report);

// A shard has no verdict, and an unfinished run never passes.
Verdict report_verdict(const Report *report);
bool report_write(const Report *report, Format format, FILE *out, Error *error);
void report_write_junit(const Report *report, FILE *out);
