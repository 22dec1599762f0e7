// The minimax player: a search of fixed depth in which a leaf is worth the user's formula, always
// as the searching player sees it. A game may bring a faster search of its own.
#pragma once

#include "strategies/formula/evaluation.h"
#include "strategies/minimax/search.h"

typedef struct Minimax Minimax;

struct Minimax {
    Player base;
    Evaluation evaluation;
    int depth;
    // Gives what fixed_depth_search would with this evaluation, apart from the count of nodes.
    void (*search)(Minimax *player, const Turn *turn, int depth, BestMoves *best);
    void *tables; // the game's own: one block for free()
};
