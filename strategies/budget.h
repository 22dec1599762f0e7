// How long a search may go on: the player's own limits, or those that a Turn brings.
// Where several limits are set, the first one reached ends the search.
#pragma once

#include "engine/base/clock.h"
#include "strategies/strategy.h"

// Rows for a strategy's table of parameters.
#define BUDGET_MS_PARAM \
    { "ms", PARAM_REAL, NULL, 0.01, 1e9, .help = "milliseconds a move" }
#define BUDGET_CLOCK_PARAM \
    { "clock", PARAM_REAL, NULL, 0.001, 1e6, .help = "seconds a game" }

typedef struct {
    // Set by the player when it is created.
    const Game *game;
    Limits own;        // 0 where there is none; clock_ms is for a whole game
    bool counts_depth; // if not, a Turn's depth is no limit

    double spent_ms; // in this game

    // The limits of this move; the largest value of its type stands for none.
    int depth;
    uint64_t nodes;
    int64_t started, deadline;
    const atomic_bool *stop;
} Budget;

static inline void budget_begin_game(Budget *budget) {
    budget->spent_ms = 0;
}

// A clock is shared out over `moves_left` moves of the mover, this one included. Pass 0 to have
// them estimated.
void budget_begin_move(Budget *budget, const Turn *turn, int moves_left);
void budget_end_move(Budget *budget);

static inline bool budget_is_timed(const Budget *budget) {
    return budget->deadline != INT64_MAX;
}

// Stopped, or past the deadline. It reads the clock, so ask every few microseconds at most.
static inline bool budget_is_out_of_time(const Budget *budget) {
    return atomic_load_explicit(budget->stop, memory_order_relaxed) ||
           (budget_is_timed(budget) && clock_nanoseconds() >= budget->deadline);
}
