// UCT for any number of players, with proven results, RAVE and GRAVE where they are asked for.
#pragma once

#include "engine/base/variant.h"
#include "strategies/mcts/playout.h"
#include "strategies/mcts/tree.h"

enum { KEPT_WEIGHTS = 1 << 18 };

typedef struct {
    Node *node;
    int mover;
    float weight; // of exploring, in the next simulation
} Step;

typedef struct {
    const Game *game;
    Tree tree;
    State root;
    float exploration;
    bool solves, has_rave;
    float rave_bias;       // 4 b^2
    uint32_t grave_visits; // 0 for plain RAVE
    const Node *reference; // whose RAVE counts apply at this point of a simulation
    Playout playout;
    Step path[2 * MAX_PLIES + 1];
    uint32_t known_weights;
    float weights[KEPT_WEIGHTS]; // of exploring, by a node's visits
} Uct;

static inline bool uct_has_luck(const Uct *uct) {
    return uct->game->ops->deal || uct->game->ops->guess;
}

static inline bool uct_is_lost(const Node *node, int seat) {
    return node->proof >= 0 && node->proof != seat;
}

typedef struct {
    // Gives the root its moves, unless it has them.
    void (*open_root)(Uct *uct, Rng *rng);
    // Walks down to a leaf, plays a random game from there and records its result along the way.
    // A proof that it sets is exact if each player prefers a win to a draw, and a draw to a loss.
    void (*simulate)(Uct *uct, Rng *rng);
} UctOps;

CPU_DECLARE(const UctOps, uct_ops);
