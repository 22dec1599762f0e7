// The mobility player: a search of fixed depth in which a leaf is worth own * a - opp * b, where a
// and b count the safe moves of the searching player and of the opponent.
#pragma once

#include "engine/base/variant.h"
#include "strategies/minimax/search.h"

enum { MOBILITY_MAX_WEIGHT = 1000 };
enum { MOBILITY_NO_SWITCH = INT16_MAX, MOBILITY_WIN = 1 << 28 };

typedef struct {
    int own, opp; // neither is negative
    int depth;
    int switch_ply; // or MOBILITY_NO_SWITCH
} MobilitySettings;

// Whether own and opp trade places in a search of `depth` from a position at `ply`.
static inline bool mobility_is_switched(const MobilitySettings *settings, int ply, int depth) {
    return ply + (depth > 1 ? depth : 0) >= settings->switch_ply;
}

typedef Player *MobilityCreate(const Game *game, const MobilitySettings *settings, Error *error);

// The weights of one search.
typedef struct {
    const Game *game;
    int own, opp;
} MobilityLeaf;

// A game's faster way to what fixed_depth_search gives. Beyond depth 1 it is asked only where no
// move wins at once. It offers every move, in the game's order, to a list that starts empty.
typedef void MobilitySearch(const MobilityLeaf *leaf, const Turn *turn, int depth, BestMoves *best);

static inline void mobility_offer(BestMoves *best, Move move, int value) {
    best_moves_offer(best, move,
                     value >= MOBILITY_WIN    ? FIXED_DEPTH_WIN
                     : value <= -MOBILITY_WIN ? -FIXED_DEPTH_WIN
                                              : value);
}
