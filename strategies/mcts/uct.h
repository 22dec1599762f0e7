// UCT with proven results, for any number of players.
#pragma once

#include "strategies/mcts/tree.h"

enum { KEPT_WEIGHTS = 1 << 16 };

typedef struct {
    const Game *game;
    Tree tree;
    State root;
    float exploration;
    float weights[KEPT_WEIGHTS]; // of exploring, by a node's visits; 0 until worked out
} Uct;

static inline bool uct_has_luck(const Uct *uct) {
    return uct->game->ops->deal || uct->game->ops->guess;
}

static inline bool uct_is_lost(const Node *node, int seat) {
    return node->proof >= 0 && node->proof != seat;
}

// Gives the root its moves, unless it has them.
void uct_open_root(Uct *uct, Rng *rng);
// Walks down to a leaf, plays a random game from there and records its result along the way.
// A proof that it sets is exact if each player prefers a win to a draw, and a draw to a loss.
void uct_playout(Uct *uct, Rng *rng);
