// Every value that the mobility search can find, in rising order, each with the goal that asks for
// at least that value. Rung 0 is a loss and the top rung is a win. For .bits.c files.
#pragma once

#include "strategies/games/isola/mobility_proof.h"

enum { MAX_RUNGS = (MAX_STEPS + 1) * (MAX_STEPS + 1) + 2 };

typedef struct {
    int own, opp;
    int top;
    int values[MAX_RUNGS];
    Goal goals[MAX_RUNGS][2]; // for even and odd depths
} Ladder;

void VARIANT(mobility_ladder_init)(Ladder *ladder, int own, int opp);
