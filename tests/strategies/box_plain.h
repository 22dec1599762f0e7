// Box's evaluation, cell by cell and square by square.
#pragma once

#include "strategies/games/box/rating.h"

typedef struct {
    BoxContent contents[BOX_CELLS];
    int exposures[BOX_CELLS];
    BoxLanes chance_slopes[BOX_CELLS], side_slopes[BOX_ROWS]; // of the lead
    float lead;
} BoxPlain;

// Evaluates for the player who has just moved, which is the view's `other`.
void box_plain_evaluate(const BoxTable *table, const BoxView *view, BoxPlain *plain);
