// A review as an HTML page, whose game viewer marks the mistakes.
#pragma once

#include "harness/review/review.h"

bool review_write_page(const Review *review, Store *store, FILE *out, Error *error);
