// One seat's clock through one game. The arbiter keeps them; all times are in seconds.
#pragma once

typedef struct {
    double move, game; // 0 where there is no such limit
    double increment;
    double margin; // by which `move` may be overrun each time, and `game` in all
} TimeControl;

typedef struct {
    TimeControl control;
    double left, margin_left;
    int moves, overruns;
    double spent, slowest;
} GameClock;

GameClock game_clock_start(const TimeControl *control);
// How long the next move may take before it is a forfeit; INFINITY without a time limit.
double game_clock_allowance(const GameClock *clock);
void game_clock_charge(GameClock *clock, double seconds);
