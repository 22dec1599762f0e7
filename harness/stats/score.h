// Scores and Elo with their 95% intervals. A figure that has no value is NAN, and a bound that
// does not exist is infinite; reports show neither.
#pragma once

#include "harness/stats/tally.h"

#define Z_95 1.959963984540054

typedef struct {
    double low, high;
} Interval;

typedef struct {
    double value;
    Interval interval;
} Estimate;

// Single games, none of them drawn.
static inline bool sample_is_binary(const Sample *sample) {
    return sample->steps == 3 && sample->counts[1] == 0;
}

uint64_t sample_size(const Sample *sample);
// Wilson's interval for a binary sample; otherwise score_likelihood.
Estimate sample_score(const Sample *sample);
// The likelihood of superiority: how sure it is that the true score is above a half.
double sample_superiority(const Sample *sample);
// The sample as the opponent sees it.
Sample sample_mirror(const Sample *sample);
// Adds rounds of any size to a sample of MAX_SCORE_STEPS steps.
void sample_pool(Sample *pool, const Sample *sample);

Estimate score_wilson(uint64_t wins, uint64_t games);
// The scores that a likelihood ratio test does not reject. The sample counts as `overlap` times
// smaller than it is: 1 for independent rounds.
Estimate score_likelihood(const Sample *sample, double overlap);

double elo_from_score(double score);
double elo_to_score(double elo);
// When every game is won or lost, the value and one bound are infinite.
Estimate sample_elo(const Sample *sample);

// The mean of values that are never negative, with Student's interval.
Estimate moments_mean(const Moments *moments);

// Of two independent estimates; its distance to each bound adds theirs in quadrature.
Estimate estimate_difference(Estimate after, Estimate before);

// Pass if the whole interval is at or above `least`, fail if it is all below.
Verdict interval_at_least(Interval interval, double least);
Verdict interval_at_most(Interval interval, double most);
