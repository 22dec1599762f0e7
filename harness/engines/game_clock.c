#include "harness/engines/game_clock.h"

#include <math.h>

// Engines are told whole milliseconds, so less than one is no overrun.
static const double resolution = 0.001;

GameClock game_clock_start(const TimeControl *control) {
    return (GameClock){*control, control->game, control->margin};
}

static double move_limit(const GameClock *clock) {
    return clock->control.move > 0 ? clock->control.move : INFINITY;
}

static double game_limit(const GameClock *clock) {
    return clock->control.game > 0 ? clock->left : INFINITY;
}

double game_clock_allowance(const GameClock *clock) {
    return fmin(move_limit(clock) + clock->control.margin, game_limit(clock) + clock->margin_left);
}

void game_clock_charge(GameClock *clock, double seconds) {
    clock->moves++;
    clock->spent += seconds;
    clock->slowest = fmax(clock->slowest, seconds);
    clock->overruns += seconds > fmin(move_limit(clock), game_limit(clock)) + resolution;
    // The margin pays for an overrun, so that the next increment arrives whole.
    clock->margin_left -= fmax(0, seconds - game_limit(clock));
    clock->left = fmax(0, clock->left - seconds) + clock->control.increment;
}
