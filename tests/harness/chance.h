// Players of known strength, for simulations of the statistics.
#pragma once

#include "harness/stats/sample.h"

typedef struct {
    double win, draw; // the chances in each game
    int round_games;
} Odds;

// With draws, they take half of the points that the weaker side gets.
static inline Odds odds_of(double score, bool draws, int round_games) {
    double draw = !draws ? 0 : score > 0.5 ? 1 - score : score;
    return (Odds){score - draw / 2, draw, round_games};
}

static inline Sample odds_sample(Odds odds) {
    return (Sample){.steps = 2 * odds.round_games + 1};
}

static inline int odds_half_points(Odds odds, Rng *rng) {
    int half_points = 0;
    for (int game = 0; game < odds.round_games; game++) {
        double luck = rng_unit(rng);
        half_points += (luck < odds.win) + (luck < odds.win + odds.draw);
    }
    return half_points;
}
