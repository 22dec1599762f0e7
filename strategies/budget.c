#include "strategies/budget.h"

#include <limits.h>
#include <math.h>

// Counts the mover's turns in one random game, which has a stream of its own. Careful players last
// longer than random ones, hence the margin.
static int estimate_moves_left(const Game *game, const State *state) {
    enum { MARGIN = 3 };
    Rng rng = {0};
    State now;
    game_copy(game, &now, state);
    if (game->ops->guess)
        game->ops->guess(game, &now, &rng);
    int moves = MARGIN;
    while (!game_is_over(&now)) {
        moves += now.to_move == state->to_move;
        game_deal(game, &now, &rng);
        game->ops->play(game, &now, game_random_move(game, &now, &rng));
    }
    return moves;
}

// Some of the clock stays in reserve for answering, and for a machine that is busy.
static double clock_share(const Limits *limits, int moves_left) {
    double usable = 0.9 * limits->clock_ms;
    return fmin(usable / moves_left + limits->increment_ms, 0.5 * usable);
}

static Limits limits_in_force(const Budget *budget, const Limits *outside) {
    if (outside->infinite)
        return (Limits){0};
    if ((outside->depth > 0 && budget->counts_depth) || outside->nodes > 0 ||
        outside->move_ms > 0 || outside->clock_ms > 0)
        return *outside;
    Limits own = budget->own;
    if (own.clock_ms > 0) // a clock that has run out is still a limit
        own.clock_ms = fmax(own.clock_ms - budget->spent_ms, 1e-6);
    return own;
}

void budget_begin_move(Budget *budget, const Turn *turn, int moves_left) {
    Limits limits = limits_in_force(budget, &turn->limits);
    budget->started = clock_nanoseconds();
    budget->stop = turn->stop;
    budget->depth = limits.depth > 0 ? limits.depth : INT_MAX;
    budget->nodes = limits.nodes > 0 ? limits.nodes : UINT64_MAX;
    double ms = limits.move_ms > 0 ? limits.move_ms : INFINITY;
    if (limits.clock_ms > 0) {
        if (moves_left <= 0)
            moves_left = estimate_moves_left(budget->game, turn->state);
        ms = fmin(ms, clock_share(&limits, moves_left));
    }
    const double forever_ms = 1e12; // in nanoseconds, much more would overflow
    budget->deadline = ms < forever_ms ? budget->started + (int64_t)(ms * 1e6) : INT64_MAX;
}

void budget_end_move(Budget *budget) {
    if (budget_is_timed(budget))
        budget->spent_ms += (double)(clock_nanoseconds() - budget->started) * 1e-6;
}
