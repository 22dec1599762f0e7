// Plain minimax to the end of the game, for small positions of two-player games.
#pragma once

#include "strategies/strategy.h"

enum { PERFECT_WIN = 1000 };

// For the mover: PERFECT_WIN less the plies to a win, the negative of that for a loss, or 0.
int perfect_move_value(const Game *game, const State *state, Move move);
int perfect_value(const Game *game, const State *state);
// A random position with at most `leaves` ways to finish the game.
void perfect_late_position(const Game *game, long leaves, Rng *rng, State *state);

static inline ValueKind perfect_kind(int value) {
    return value > 0 ? VALUE_WIN : value < 0 ? VALUE_LOSS : VALUE_DRAW;
}
