// How every format words the same things.
#pragma once

#include "harness/plan/plan.h"
#include "harness/results/tally.h"
#include "harness/support/figure.h"

// NULL for VERDICT_NONE.
const char *phrase_verdict(Verdict verdict);
// For the eye: "pass", but "FAIL". Empty for VERDICT_NONE.
const char *phrase_verdict_aloud(Verdict verdict);
// NULL for STOP_NONE.
const char *phrase_stop(Stop stop);

// With as many decimals as the interval's width calls for.
Figure phrase_score(Estimate score);
Figure phrase_interval(Estimate score);
Figure phrase_score_with_interval(Estimate score);
// "+431 (+392 to +472)", or the one bound that there is: "≥ 560".
Figure phrase_elo(Estimate elo);
// "28.7 ±0.2"
Figure phrase_mean(Estimate mean);
// "1.25 ms ±3%"
Figure phrase_think(Estimate mean);
// "500 pairs", "20 games"
Figure phrase_rounds(const Tally *tally, uint64_t rounds);
// As `expect.signature` takes it.
Figure phrase_signature(const char *version, uint64_t signature);

// "deep vs shallow on isola:size=8x6"
char *phrase_match(const Match *match);
// What the source gives: "19", "12+5d" for 12 wins and 5 draws, or "52.2%".
Figure phrase_published(const Published *published);
