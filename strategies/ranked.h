// Moves in the order in which a search tries them.
#pragma once

#include "engine/game.h"

typedef struct {
    Move move;
    int rank; // higher is tried sooner
} RankedMove;

// Swaps the first move of the highest rank to the front. Most searches end before a sort would pay.
static inline void bring_best_forward(RankedMove *moves, int count) {
    int best = 0;
    for (int i = 1, highest = moves[0].rank; i < count; i++)
        if (moves[i].rank > highest) {
            highest = moves[i].rank;
            best = i;
        }
    RankedMove first = moves[0];
    moves[0] = moves[best];
    moves[best] = first;
}

// The game's promising moves, with ranks that fall by `step`; or else all its moves, ranked alike.
static inline int rank_as_listed(const Game *game, const State *state, int step,
                                 RankedMove ranked[MAX_MOVES]) {
    Move moves[MAX_MOVES];
    bool is_ordered = game->ops->promising_moves;
    int count = (is_ordered ? game->ops->promising_moves : game->ops->moves)(game, state, moves);
    for (int i = 0; i < count; i++)
        ranked[i] = (RankedMove){moves[i], is_ordered ? -step * i : 0};
    return count;
}
