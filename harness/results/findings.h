// What a stored tuning has found so far, from its decisions and its tallies.
#pragma once

#include "harness/results/ledger.h"
#include "harness/tuning/search.h"

enum { PROFILE_POINTS = 12 };

// After one batch: the best value, and what the batch tried.
typedef struct {
    uint64_t games;
    double best, low, high;
} PathPoint;

// The candidates whose values lay close together, and how they scored.
typedef struct {
    double value; // their mean
    Moments scores;
} ProfilePoint;

typedef struct {
    const TunedRange *range;
    double best;
    bool matters;
    const char *edge; // "low" or "high" if the best lies there, or NULL
    PathPoint path[MOST_BATCHES];
    ProfilePoint profile[PROFILE_POINTS + 1];
    int profile_count;
} Finding;

typedef struct {
    char *best; // a spec
    uint64_t games, forfeits;
    bool is_over;
    int batches, count;
    Finding parameters[];
} Findings;

Findings *findings_load(const Ledger *ledger, Error *error);
void findings_destroy(Findings *findings);

// The search of a stored tuning, as far as it has decided.
TuningSearch *findings_load_search(Store *store, const Run *run, Error *error);
// A RoundScorer for a Ledger.
bool findings_round_score(const void *context, int match, uint64_t round, double *score);
