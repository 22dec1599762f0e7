// Whether our games could come from the same players as a published result.
#pragma once

#include "harness/stats/tally.h"

// What the source gives, beside its number of games.
typedef enum { PUBLISHED_WINS, PUBLISHED_WINS_AND_DRAWS, PUBLISHED_SCORE } PublishedKind;

typedef struct {
    bool given;
    PublishedKind kind;
    uint64_t wins, draws, games;
    double score;   // for PUBLISHED_SCORE, as the source rounded it
    double seconds; // 0 if unknown
} Published;

// The rates are of wins for PUBLISHED_WINS, and otherwise they are scores.
typedef struct {
    Estimate ours, published;
    double p;
} Reproduction;

// The published games are taken to have been seated as ours were, singly or in pairs.
Reproduction reproduction_test(const Published *published, const Tally *tally);
