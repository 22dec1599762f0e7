// A review as people and programs read it.
#pragma once

#include "harness/review/review.h"
#include "harness/support/escape.h"
#include "harness/support/json.h"

// Lists the worst mistakes first: those that cost the most, then the proven, then those after
// which the player did not win all the same. The caller frees the list.
const Mistake **review_rank(const Review *review, Error *error);

// Text, Markdown or LaTeX, with the boards of the worst `shown` mistakes; CSV has them all.
bool review_write(const Review *review, int shown, Format format, FILE *out, Error *error);
void review_write_json(const Review *review, FILE *out);
// The position before each mistake, the worst first and each once.
bool review_write_openings(const Review *review, FILE *out, Error *error);
