// Matches on one game share their openings and random streams, round by round, so similar players
// play similar games. A sum over such matches varies more than if they were independent.
#pragma once

#include "harness/stats/tally.h"

typedef struct {
    double sums[STRIPES], squares;
} Overlap;

// The luck of one player in one match, stripe by stripe.
Overlap overlap_of(const Stripe stripes[STRIPES], int player);
void overlap_merge(Overlap *restrict sum, const Overlap *restrict part, double weight);

// Adds one player's half points in one match, with their weight in the sum.
static inline void overlap_add(Overlap *sum, const Stripe stripes[STRIPES], int player,
                               double weight) {
    Overlap part = overlap_of(stripes, player);
    overlap_merge(sum, &part, weight);
}

// By how much the sum's variance exceeds that of independent matches; at least 1.
double overlap_factor(const Overlap *overlap);
