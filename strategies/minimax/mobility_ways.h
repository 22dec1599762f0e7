// What the general mobility search must know of a game beyond its rules.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

typedef struct {
    // The moves that a seat would have, were it to move, that do not lose on the spot.
    int (*ways)(const Game *game, const State *state, int seat);
    // The ply number: how many stones or pieces are on the board.
    int (*ply)(const Game *game, const State *state);
} MobilityWays;

BITS_DECLARE(const MobilityWays, hip_ways);
BITS_DECLARE(const MobilityWays, dujoku_ways);
