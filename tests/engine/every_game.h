// Every registered game at its default, and variants that reach the corners of each.
#pragma once

#include "engine/game.h"

// NULL past the last.
const char *every_game_spec(int index);
// With the portable code, or the best for this CPU.
Game *every_game_open(const char *spec, bool portable);

// Plays seeded random games of each, at each CPU level, and fails if one does not end. Checks every
// final position, and one in `stride` of the others.
typedef void PositionCheck(const Game *game, const State *state, Rng *rng);
void every_game_check(PositionCheck *check, int stride);
