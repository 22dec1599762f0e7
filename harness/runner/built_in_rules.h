// The rules of a game that this program knows.
#pragma once

#include "harness/runner/rules.h"

// A round's random streams. A seat's is STREAM_SEATS + seat, and goes by the game's number.
enum { STREAM_OPENING, STREAM_DEALS, STREAM_SEATS };

extern const RulesOps built_in_rules;

// What a game's result is when the seat to move forfeits in this state.
Outcome forfeit_outcome(const Game *game, const State *state);
