// The slow, obvious twin of the minimax player: a search with no pruning.
#pragma once

#include "engine/game.h"

typedef struct {
    Move moves[MAX_MOVES];
    int count;
} BestList;

// The table that it plays with.
double minimax_plain_table(int cell);
// Lists the best moves, and returns their value; a win is infinite.
double minimax_plain(const Game *game, const State *state, const char *formula, int depth,
                     BestList *best);
