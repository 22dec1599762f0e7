// When a match has played enough. It is judged after each round in the order of the schedule, from
// the tally alone, so neither threads nor shards change where it stops.
#pragma once

#include "harness/plan/plan.h"
#include "harness/results/tally.h"

// Whether the games decide how long the match is, even without a forfeit.
static inline bool stopping_is_sequential(const Series *rule) {
    return rule->has_sprt || rule->precision > 0;
}

// A gate has a verdict, and fails with more than its `max_forfeits`.
static inline bool stopping_is_gate(const Series *rule) {
    return rule->has_sprt || rule->published.given || expect_is_given(&rule->expect);
}

// Sets tally->stop. Call it at the end of each round, up to the first game that is missing.
void stopping_judge(const Series *rule, Tally *tally);
// Brings the SPRT's figures up to the last judged round; call it before they are read, and before
// the tally gets a round that is not judged.
void stopping_settle(const Series *rule, Tally *tally);

// The mean length of a match in the worst case, whatever its limit; the limit if nothing else ends
// it.
double stopping_expected_games(const Series *rule);
// Roughly how many more games it takes to stop, if they go like those so far; likewise no limit.
double stopping_games_needed(const Series *rule, const Tally *tally);
// The same, as far as the limit allows.
double stopping_games_left(const Series *rule, const Tally *tally);
