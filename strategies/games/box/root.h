// The choice of a move: iterative deepening, averaged over the colours that the opponent may have.
#pragma once

#include "strategies/games/box/belief.h"
#include "strategies/games/box/expectimax.h"

typedef struct {
    float chance;
    int slot; // of this colour in the tile in hand
    BoxView view;
    BoxRatings ratings;
} BoxHypothesis;

typedef struct {
    int index; // in each hypothesis's ratings
    int placement;
    BoxValue worth;
} BoxChoice;

typedef struct {
    int own_slot;
    int hypothesis_count, count;
    int depth; // of the last iteration that gave the best choice a value, counting this move
    BoxHypothesis hypotheses[BOX_COLOURS - 1];
    BoxChoice choices[BOX_MAX_PLACEMENTS]; // the best first
} BoxRoot;

// Ranks the moves without search.
void box_root_begin(BoxRoot *root, BoxSearch *search, const Box *box, const BoxState *state,
                    const BoxBelief *belief);
// Searches a little deeper. If that is aborted, the first choice is still the best one known.
// Returns whether to go on: the budget allows it, and more depth could change something.
bool box_root_deepen(BoxRoot *root, BoxSearch *search);
