// Matches on one game share their openings and random streams, round by round, so similar players
// play similar games. A sum over such matches varies more than if they were independent.
#pragma once

#include "harness/stats/tally.h"

typedef struct {
    double sums[STRIPES], squares;
} Overlap;

// Adds one player's half points in one match, with their weight in the sum.
void overlap_add(Overlap *overlap, const Stripe stripes[STRIPES], int player, double weight);
// By how much the sum's variance exceeds that of independent matches; at least 1.
double overlap_factor(const Overlap *overlap);
