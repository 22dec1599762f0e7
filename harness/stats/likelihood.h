// The likeliest distribution of scores under a hypothesis: what intervals and the SPRT rest on.
#pragma once

#include "harness/stats/sample.h"

// A sample's counts scaled by its weight, with 0.001 for a zero so that every logarithm exists.
typedef struct {
    int steps;
    double total, shares[MAX_SCORE_STEPS];
} Observed;

Observed likelihood_observe(const Sample *sample);

static inline double likelihood_step_score(int steps, int step) {
    return (double)step / (steps - 1);
}

void likelihood_moments(int steps, const double *shares, double *mean, double *variance);

// Sets `fitted` to the likeliest distribution under which the mean of `gaps` is 0. There is none,
// and the result is false, unless the gaps have both signs. *multiplier is the Lagrange multiplier:
// a guess on the way in.
bool likelihood_fit(const Observed *observed, const double *gaps, double *multiplier,
                    double *fitted);
// The likeliest distribution with this mean score, which lies strictly between 0 and 1.
// Returns the multiplier, which is also the slope of the log-likelihood of one round at that score.
double likelihood_fit_score(const Observed *observed, double score, double *fitted);

// The log-likelihood ratio of two distributions, given what was observed.
double likelihood_ratio(const Observed *observed, const double *above, const double *below);
