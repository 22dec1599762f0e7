// What may end a match before its limit.
#pragma once

#include "harness/experiment/experiment.h"
#include "harness/stats/stopping.h"

static inline StoppingRule match_stopping(const Match *match) {
    return (StoppingRule){.games = match->games,
                          .sprt = match->has_sprt ? &match->sprt : NULL,
                          .precision = match->precision,
                          .is_gate = match->has_sprt || match->published.given ||
                                     expect_is_given(&match->expect),
                          .max_forfeits = match->expect.max_forfeits};
}

static inline bool match_may_stop(const Match *match) {
    StoppingRule rule = match_stopping(match);
    return rule.is_gate || stopping_is_sequential(&rule);
}
