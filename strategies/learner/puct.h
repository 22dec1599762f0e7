// PUCT, AlphaZero's tree search: the network's policy steers it and its value rates the leaves.
// Positions reached twice share a node, and results that follow from the rules are proven.
// It draws no random number and calls nothing in libm but sqrt, which is exact everywhere.
#pragma once

#include "strategies/learner/network.h"

typedef struct {
    Move move;
    float prior;
    float value;     // the mean of its visits, for whoever makes the move; exact once proven
    uint32_t visits; // 0 until it is tried
    uint32_t child;  // a node's index; 0 for none
    bool proven;
} Edge;

typedef struct {
    uint64_t key;
    Edge *edges; // those that were tried come first, in the order of their priors
    int count, tried;
    int ordered; // how many edges are in that order: `tried`, or one more
    uint32_t visits;
    float value; // like an edge's, for the side to move
    bool proven;
} PuctNode;

typedef struct {
    const Game *game;
    const Network *network;
    NetworkEvaluate *evaluate;
    float exploration;
    State root_state;
    PuctNode *nodes; // the root is the first
    Edge *edges;
    uint32_t *table; // from a position's key to its node; entries may be stale
    size_t node_count, node_capacity, edge_count, edge_capacity, table_size;
} Puct;

#define PUCT_EXPLORATION 1.5

// Makes room for that many playouts, or for as many as `bytes` hold. Destroy it even if it fails.
bool puct_create(Puct *puct, const Game *game, const Network *network, uint64_t playouts,
                 size_t bytes, Error *error);
void puct_destroy(Puct *puct);

// Forgets all, and evaluates an unfinished position. The root's priors may be changed after this.
void puct_begin(Puct *puct, const State *state);
// One more playout, unless the root is proven or the memory is full: then it returns false.
bool puct_playout(Puct *puct);

// A proven win if there is one; else the most visited move that is not proven lost, unless it
// looks worse than a proven draw. Before any playout, the move with the highest prior.
const Edge *puct_best(const PuctNode *node);

// What the search thinks the position is worth to its mover: exact if the node is proven.
static inline float puct_value(const PuctNode *node) {
    const Edge *best = puct_best(node);
    return best->visits ? best->value : node->value;
}

static inline bool edge_is_lost(const Edge *edge) {
    return edge->proven && edge->value < 0;
}

// The result of a finished game for one seat: 1, 0 or -1.
static inline float puct_result(const Game *game, const State *state, int seat) {
    int winner = game->ops->outcome(game, state).winner;
    return winner == NOBODY ? 0 : winner == seat ? 1 : -1;
}
