// The position that a command's GAME argument, --position and --moves describe.
#pragma once

#include "harness/cli/command.h"

typedef struct {
    Game *game; // for game_close
    State start, state;
    Line line;
} Setup;

// What to do for a game with a random start when no position is given.
typedef enum { RANDOM_START_FROM_SEED, RANDOM_START_REFUSED } RandomStart;

// GAME is the first argument. Leaves nothing to close when it fails.
bool setup_open(Setup *setup, const Call *call, RandomStart random_start, Error *error);
