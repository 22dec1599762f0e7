// The rules of a game that this program knows.
#pragma once

#include "harness/play/rules.h"

// What a game's result is when the seat to move forfeits in this state.
Outcome forfeit_outcome(const Game *game, const State *state);
