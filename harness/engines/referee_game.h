// The game `referee`: a user's program plays each game between the engines, and prints the result.
#pragma once

#include "engine/game.h"

typedef struct {
    Game base;
    double timeout;
    const char *folder;
    char command[]; // with its placeholders; `folder` follows it
} RefereeGame;

extern const GameType referee_game_type;

// Refuses an engine's settings that nobody would pass on to it.
bool referee_game_check_engine(const Spec *engine, Error *error);
