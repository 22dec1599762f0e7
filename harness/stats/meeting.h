// What ratings are fitted to.
#pragma once

#include "harness/stats/overlap.h"

// The rounds of one match between two different players, as a saw them.
typedef struct {
    int a, b, round_games;
    double rounds, weight;  // how many independent ones they are worth, and what share that is
    double score, variance; // of a round
    const Stripes *stripes; // with a as their first player; NULL if independent of other meetings
} Meeting;

// The sample is not empty.
Meeting meeting_of(int a, int b, const Sample *sample, const Stripes *stripes);
