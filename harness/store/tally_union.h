// Counts the games of matches that differ only in their seed, whichever runs hold them.
#pragma once

#include "harness/store/store.h"

typedef struct {
    MatchRows rows;
    uint64_t pairing; // its identity
} UnionPart;

// Matches parts[ends[i - 1]] to parts[ends[i] - 1] give tally i. A round that several of them hold,
// with the same pairing, number and moves, counts once. Free the result with tallies_destroy.
Tally *store_tally_unions(Store *store, const UnionPart *parts, const int *ends, int count,
                          Error *error);
