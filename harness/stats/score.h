// Scores and Elo with their 95% intervals. A figure that has no value is NAN, and a bound that
// does not exist is infinite; reports show neither.
#pragma once

#include "harness/stats/sample.h"

#define Z_95 1.959963984540054

typedef struct {
    double low, high;
} Interval;

typedef struct {
    double value;
    Interval interval;
} Estimate;

typedef enum { VERDICT_NONE, VERDICT_PASS, VERDICT_INCONCLUSIVE, VERDICT_FAIL } Verdict; // by rank

// Wilson's interval for a binary sample; otherwise score_likelihood.
Estimate sample_score(const Sample *sample);
// The likelihood of superiority: how sure it is that the true score is above a half.
double sample_superiority(const Sample *sample);

Estimate score_wilson(uint64_t wins, uint64_t games);
// The same where neither count need be whole.
Interval score_wilson_around(double rate, double games);
// The scores that a likelihood ratio test does not reject. The sample counts as `overlap` times
// smaller than it is: 1 for independent rounds.
Estimate score_likelihood(const Sample *sample, double overlap);

double elo_from_score(double score);
double elo_to_score(double elo);
// When every game is won or lost, the value and one bound are infinite.
Estimate sample_elo(const Sample *sample);

// The 97.5% point of Student's t, from 1 degree of freedom up.
double student_95(uint64_t freedom);
// With Student's interval.
Estimate moments_mean(const Moments *moments);
// For a mean of lengths or times.
Estimate estimate_not_negative(Estimate estimate);
// A value from more games than the interval rests on; the interval stretches to hold it.
Estimate estimate_around(double value, Interval interval);

// Of two independent estimates; its distance to each bound adds theirs in quadrature.
Estimate estimate_difference(Estimate after, Estimate before);

// Pass if the whole interval is at or above `least`, fail if it is all below.
Verdict interval_at_least(Interval interval, double least);
Verdict interval_at_most(Interval interval, double most);
