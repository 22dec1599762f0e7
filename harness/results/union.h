// Counts the games of matches that differ only in their seed, whichever runs hold them.
#pragma once

#include "harness/results/ledger.h"

typedef struct {
    MatchRows rows;
    uint64_t pairing; // its identity
} UnionPart;

// A round that several parts hold, with the same pairing, number and moves, counts once.
bool union_count(Store *store, const UnionPart *parts, int count, Tally *tally, Error *error);
