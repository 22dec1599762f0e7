// A report's tables with a row for each match. Each prints nothing where it has nothing to show.
#pragma once

#include "harness/output/document.h"
#include "harness/results/report.h"

// Past this many, rows are left to CSV and JSON: a comment on a pull request has a size limit.
enum { MAX_LISTED_ROWS = 120 };

void matches_write(Sink *sink, const Report *report);
// Our rates beside published ones.
void matches_write_published(Sink *sink, const Report *report);
void matches_write_forfeits(Sink *sink, const Report *report);
void matches_write_unlisted(Sink *sink, int count);
