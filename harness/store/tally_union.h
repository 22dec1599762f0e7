// Counts the games of matches that are of one pairing, whichever runs hold them.
#pragma once

#include "harness/store/store.h"

// Matches rows[ends[i - 1]] to rows[ends[i] - 1] give tally i. A round that several of them hold,
// with the same number and moves, counts once. Free the result with tallies_destroy.
Tally *store_tally_unions(Store *store, const MatchRows *rows, const int *ends, int count,
                          Error *error);
