// What every game must do, checked on seeded random play. `winrate check` and the tests share it.
#pragma once

#include "engine/game.h"

// Where the checks have got to; after a failure, where the game broke a rule.
typedef struct {
    const char *rule;
    char start[POSITION_TEXT], position[POSITION_TEXT];
    char moves[MAX_PLIES * MOVE_TEXT]; // from `start` to `position`
    uint64_t games, positions;
    uint64_t cut_off; // the games that MAX_PLIES ended
} Conformance;

// Start from a zeroed Conformance. The error says what the game did, and what it must do.
bool conformance_check(const Game *game, uint64_t games, uint64_t seed, Conformance *conformance,
                       Error *error);
