// Whether our games could come from the same players as a published result.
#pragma once

#include "harness/plan/plan.h"
#include "harness/results/tally.h"

// The rates are of wins for PUBLISHED_WINS, and otherwise they are scores.
typedef struct {
    Estimate ours, published;
    double p;
} Reproduction;

// The published games are taken to have been seated as ours were, singly or in pairs.
Reproduction reproduction_test(const Published *published, const Tally *tally);
