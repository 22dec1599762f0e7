// The danger-map player rates every move from the board as it stands, without search, and picks
// uniformly among the best. Each game has a rater of its own.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

typedef struct {
    // Rates each legal move.
    void (*rate)(const Game *game, const State *state, int level, const Move *moves, int count,
                 float *ratings);
    // Optional, at level 2: rates the best moves again, to choose among them.
    void (*break_ties)(const Game *game, const State *state, const Move *moves, int count,
                       float *ratings);
    // Optional: names the map of one of the game's policy planes.
    void (*title)(int plane, char *text, size_t size);
} DangerRater;
