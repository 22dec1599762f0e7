// Counts stored games so that none is evidence twice, whichever matches and runs hold it.
#pragma once

#include "harness/results/slices.h"
#include "harness/results/standings.h"

// One match of one run.
typedef struct {
    Result result; // has its match, and gets its tally
    // Has the players, as numbers that mean the same in every part, and the match's own result if
    // that is counted already. It gets the result that stands for the part, or NULL.
    Entry entry;
    int rules; // likewise a number, for the game
    int64_t run;
    const Slice *slice; // of the games to count; NULL for all
    uint64_t pairing;   // the rest is union_count's own
    MatchRows rows;
} UnionPart;

// Of an array whose parts own their tallies.
GArray *union_new(void);
// A round that several parts hold, with the same pairing, number, moves and results, counts once.
// One whose games were all played before, from another book or with the names in another order, is
// a repeat.
bool union_count(Store *store, GArray *parts, Error *error);
// The Entries of one game.
GArray *union_entries(const GArray *parts, int rules);
