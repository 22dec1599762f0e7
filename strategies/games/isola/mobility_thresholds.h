// Every value that the proof search can find, in rising order, each with the goal that asks for
// at least that value. Level 0 is a loss and the top level is a win. For .bits.c files.
#pragma once

#include "strategies/games/isola/mobility_proof.h"
#include "strategies/minimax/search.h"

enum { MAX_LEVELS = (MAX_STEPS + 1) * (MAX_STEPS + 1) + 2 };

// By the searching player's steps, and then by the opponent's.
typedef struct {
    double of[MAX_STEPS + 1][MAX_STEPS + 1];
} LeafWorth;

typedef struct {
    int top;
    // For even and odd depths: whether no leaf is the worse for a pawn for having more steps. If
    // one is, the goals mean nothing.
    bool is_monotone[2];
    double values[MAX_LEVELS];
    Goal goals[MAX_LEVELS][2]; // for even and odd depths
} Thresholds;

void VARIANT(mobility_thresholds_init)(Thresholds *thresholds, const LeafWorth *worth);
