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

uint64_t sample_size(const Sample *sample);
Estimate sample_score(const Sample *sample);
// The likelihood of superiority: how sure it is that the true score is above a half.
double sample_superiority(const Sample *sample);
// The sample as the opponent sees it.
Sample sample_mirror(const Sample *sample);

Estimate score_wilson(uint64_t wins, uint64_t games);

double elo_from_score(double score);
double elo_to_score(double elo);
// The value is always finite for a sample that is not empty.
Estimate sample_elo(const Sample *sample);

// The mean, with Student's interval.
Estimate moments_mean(const Moments *moments);

// Pass if the whole interval is at or above `least`, fail if it is all below.
Verdict interval_at_least(Interval interval, double least);
Verdict interval_at_most(Interval interval, double most);
