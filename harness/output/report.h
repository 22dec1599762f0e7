// Whole reports, in every format: of a run, of the ratings over runs, and of two runs compared.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/comparison.h"
#include "harness/results/rating_list.h"

// With a `table`, these write just that one; its absence is bad input.
bool report_write(const Report *report, Format format, const char *table, FILE *out, Error *error);
bool rating_list_write(const RatingList *list, Format format, const char *table, FILE *out,
                       Error *error);
void comparison_write(const Comparison *comparison, Format format, FILE *out);
// A training's learning curve.
void generations_write(Sink *sink, const GArray *generations);
