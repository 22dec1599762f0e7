// The generalised sequential probability ratio test.
#pragma once

#include "harness/stats/score.h"

typedef enum { SPRT_LOGISTIC, SPRT_NORMALIZED } SprtModel;

typedef struct {
    double elo0, elo1, alpha, beta;
    SprtModel model;
} Sprt;

// Refuses bounds that have no solution for samples of `steps` scores (two for each game, and one).
bool sprt_check(const Sprt *sprt, int steps, Error *error);

typedef struct {
    double llr; // always finite
    // The evidence that the truth lies between the hypotheses and at neither: from 1 on, so much
    // that no verdict is worth waiting for.
    double against_both;
    double round_variance; // of what one round adds to the LLR
    double longest_step;   // that a round with a score seen so far adds or takes away
} SprtState;

SprtState sprt_test(const Sprt *sprt, const Sample *sample);

// How far the LLR, or the evidence against both, is from ending the test.
double sprt_distance(const Sprt *sprt, const SprtState *state);
// Pass, fail, or VERDICT_NONE while the test must go on.
Verdict sprt_decide(const Sprt *sprt, double llr);

// The mean length of the test in the worst case: no draws, and the truth between the hypotheses.
double sprt_expected_games(const Sprt *sprt);
// The mean number of rounds still to come, if they go like the sample, which is not empty.
double sprt_rounds_left(const Sprt *sprt, const Sample *sample);

// A test stops when luck is at an extreme, so its mean score leans toward its verdict.
typedef struct {
    double correction; // what gives an estimate without bias, in the mean's standard errors
    double variance;   // of that estimate, as a multiple of the mean's
} SprtLean;

// Of a test that has ended, or got this far.
SprtLean sprt_lean(const Sprt *sprt, const Sample *sample);

// The test fails below `low` and passes above `high`.
Interval sprt_bounds(const Sprt *sprt);
const char *sprt_model_name(SprtModel model);
