#include "harness/stats/overlap.h"

#include <math.h>

Overlap overlap_of(const Stripe stripes[STRIPES], int player) {
    Overlap overlap = {0};
    uint64_t rounds = 0, half_points = 0;
    for (int i = 0; i < STRIPES; i++) {
        rounds += stripes[i].rounds;
        half_points += stripes[i].half_points[player];
    }
    double mean = rounds ? (double)half_points / (double)rounds : 0;
    for (int i = 0; i < STRIPES; i++) {
        overlap.sums[i] = stripes[i].half_points[player] - mean * stripes[i].rounds;
        overlap.squares += overlap.sums[i] * overlap.sums[i];
    }
    return overlap;
}

void overlap_merge(Overlap *restrict sum, const Overlap *restrict part, double weight) {
    for (int i = 0; i < STRIPES; i++)
        sum->sums[i] += weight * part->sums[i];
    sum->squares += weight * weight * part->squares;
}

double overlap_factor(const Overlap *overlap) {
    double together = 0;
    for (int i = 0; i < STRIPES; i++)
        together += overlap->sums[i] * overlap->sums[i];
    return overlap->squares > 1e-18 ? fmax(1, together / overlap->squares) : 1;
}
