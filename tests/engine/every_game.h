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

// Fails unless the spec, or else the position, is refused with a message that holds `part`.
void every_game_assert_refused(const char *spec, const char *position, const char *part);
// The same for the last of some moves from the start.
void every_game_assert_illegal(const char *spec, const char *moves, const char *part);
// Fails unless the spec's short form is `wanted`.
void every_game_assert_spelled(const char *spec, const char *wanted);
