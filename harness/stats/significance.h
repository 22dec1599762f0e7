// Whether two samples differ by more than chance. Each p is two-sided.
#pragma once

#include "harness/stats/score.h"

// Fisher's exact test of two counts of wins.
double significance_fisher(uint64_t wins_a, uint64_t games_a, uint64_t wins_b, uint64_t games_b);
// Of two mean scores: Fisher's test for single games without draws, else a likelihood ratio test.
double significance_of_difference(const Sample *a, const Sample *b);

// One of several tests that share a 5% chance of any false alarm.
typedef struct {
    double p, adjusted;
} Significance;

// Holm's correction: sets each `adjusted`, and reorders the array.
void significance_adjust(Significance **tests, size_t count);

static inline bool significance_is_clear(const Significance *test) {
    return test->adjusted <= 0.05;
}

// Whether a player who trails the leader of `count` players by so many standard errors can be ruled
// out as the best. The truly best one is ruled out 5% of the time at most.
bool significance_is_behind(double standard_errors, int count);
