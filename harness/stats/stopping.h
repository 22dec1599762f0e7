// When a match has played enough. It is judged after each round in the order of the schedule, from
// the tally alone, so neither threads nor shards change where it stops.
#pragma once

#include "harness/stats/sprt.h"
#include "harness/stats/tally.h"

typedef struct {
    uint64_t games;   // the limit, or 0 for none
    const Sprt *sprt; // or NULL
    double precision; // how far the score's interval may reach from the score, or 0
    bool is_gate;     // it fails with more than `max_forfeits`
    uint64_t max_forfeits;
} StoppingRule;

// Whether the games decide how long the match is, even without a forfeit.
static inline bool stopping_is_sequential(const StoppingRule *rule) {
    return rule->sprt || rule->precision > 0;
}

// Sets tally->stop and the SPRT's figures. Call it at the end of each round, up to the first game
// that is missing.
bool stopping_judge(const StoppingRule *rule, Tally *tally, Error *error);

// The mean length of a match in the worst case, whatever its limit; the limit if nothing else ends
// it.
double stopping_expected_games(const StoppingRule *rule);
// Roughly how many more games it takes to stop, if they go like those so far; likewise no limit.
double stopping_games_needed(const StoppingRule *rule, const Tally *tally);
// The same, as far as the limit allows.
double stopping_games_left(const StoppingRule *rule, const Tally *tally);
