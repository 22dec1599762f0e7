// The position that a command's GAME argument, --position and --moves describe.
#pragma once

#include "harness/cli/command.h"
#include "strategies/live_game.h"

// What to do for a game with a random start when no position is given.
typedef enum { RANDOM_START_FROM_SEED, RANDOM_START_REFUSED } RandomStart;

// GAME is the first argument. Unless this fails, the caller closes the game.
bool setup_open(LiveGame *setup, const Call *call, RandomStart random_start, Error *error);
