// The root of the proof search, which climbs a ladder to a position's value. For .bits.c files.
// No move may win at once, and the depth is at least 2.
#pragma once

#include "strategies/games/isola/mobility_ladder.h"

// What one search of a game leaves to the next.
typedef struct {
    int rung; // where the next search starts; negative for halfway up
    bool has_tied;
} Climber;

#define CLIMBER_AT_START ((Climber){.rung = -1})

// Uniform among the best moves.
Move VARIANT(climb_choose)(Climber *climber, const Isola *isola, const Ladder *ladder,
                           const Turn *turn, int depth);
void VARIANT(climb_analyze)(const Isola *isola, const Ladder *ladder, const Turn *turn,
                            Analysis *analysis); // to analysis->depth
