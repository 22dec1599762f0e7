// The mobility player: a search of fixed depth in which a leaf is worth own * a - opp * b, where a
// and b count the ways on for the searching player and for the opponent.
#pragma once

#include "engine/base/variant.h"
#include "strategies/strategy.h"

enum { MOBILITY_MAX_DEPTH = 256, MOBILITY_MAX_WEIGHT = 1000, MOBILITY_NO_SWITCH = INT16_MAX };

typedef struct {
    int own, opp; // neither is negative
    int depth;
    int switch_ply; // or MOBILITY_NO_SWITCH
} MobilitySettings;

static inline int mobility_depth(const MobilitySettings *settings, const Turn *turn) {
    int limit = turn->limits.depth;
    return limit <= 0 ? settings->depth : limit < MOBILITY_MAX_DEPTH ? limit : MOBILITY_MAX_DEPTH;
}

// Whether own and opp trade places in a search of `depth` from a position at `ply`.
static inline bool mobility_is_switched(const MobilitySettings *settings, int ply, int depth) {
    return ply + (depth > 1 ? depth : 0) >= settings->switch_ply;
}

typedef Player *MobilityCreate(const Game *game, const MobilitySettings *settings, Error *error);

MobilityCreate mobility_general_create;
