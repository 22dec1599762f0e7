// The generalised sequential probability ratio test.
#pragma once

#include "harness/stats/score.h"

typedef enum { SPRT_LOGISTIC, SPRT_NORMALIZED } SprtModel;

typedef struct {
    double elo0, elo1, alpha, beta;
    SprtModel model;
} Sprt;

// Refuses bounds that have no solution for samples of `steps` scores (3 or 5).
bool sprt_check(const Sprt *sprt, int steps, Error *error);
// Always finite.
double sprt_llr(const Sprt *sprt, const Sample *sample);
// Pass, fail, or VERDICT_NONE while the test must go on.
Verdict sprt_decide(const Sprt *sprt, double llr);

// The test fails below `low` and passes above `high`.
Interval sprt_bounds(const Sprt *sprt);
const char *sprt_model_name(SprtModel model);
