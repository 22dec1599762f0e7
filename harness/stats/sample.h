// The scores of a player's rounds: what every interval and test is worked out from.
#pragma once

#include "strategies/strategy.h"

// A round is one opening played in every seat order. Six games of three players need this many.
enum { MAX_SCORE_STEPS = 37 };

// How many rounds gave each score, from none (0) to all (steps - 1) of the parts.
typedef struct {
    int steps; // 3 for single games and 5 for pairs; with three players, 7 and 37
    uint64_t counts[MAX_SCORE_STEPS];
    // 0 for independent rounds. The mean of n rounds that are alike varies as if their variances
    // summed to n + dependence times that of one; so this adds up when samples are pooled.
    double dependence;
} Sample;

uint64_t sample_size(const Sample *sample);
// The share of its size that the sample is worth. Counts are scaled by it, which keeps the mean.
double sample_weight(const Sample *sample);
// Makes the sample worth `factor` times less.
void sample_discount(Sample *sample, double factor);
// Single games, each won or lost.
bool sample_is_binary(const Sample *sample);
// Adds rounds of any size, with the same number of players, to a pool that starts zeroed.
void sample_pool(Sample *pool, const Sample *sample);

typedef struct {
    double sum, squares;
    uint64_t count;
} Moments;

static inline void moments_add(Moments *moments, double value) {
    moments->sum += value;
    moments->squares += value * value;
    moments->count++;
}

static inline void moments_pool(Moments *pool, const Moments *moments) {
    pool->sum += moments->sum;
    pool->squares += moments->squares;
    pool->count += moments->count;
}
