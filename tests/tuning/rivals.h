// Other ways to tune, to measure the product's against. Each plays that many rounds.
#pragma once

#include "tests/tuning/problems.h"

// SPSA with fishtest's schedule, and a last step of 5% of the range (its usual one), 12% or 20%.
enum { SPSA_SETTINGS = 3 };
void rival_spsa(Problem *problem, uint64_t rounds, int setting, double *best);
// The cross-entropy method: the next normal distribution is fitted to the winners.
void rival_cross_entropy(Problem *problem, uint64_t rounds, double *best);
// A quadratic fitted to the games near its own peak, after the idea of Coulom's CLOP.
void rival_quadratic(Problem *problem, uint64_t rounds, double *best);
