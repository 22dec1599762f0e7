#include "harness/stats/overlap.h"

#include <math.h>

void overlap_add(Overlap *overlap, const Stripe stripes[STRIPES], int player, double weight) {
    uint64_t rounds = 0, half_points = 0;
    for (int i = 0; i < STRIPES; i++) {
        rounds += stripes[i].rounds;
        half_points += stripes[i].half_points[player];
    }
    double mean = rounds ? (double)half_points / (double)rounds : 0;
    for (int i = 0; i < STRIPES; i++) {
        double luck = weight * (stripes[i].half_points[player] - mean * stripes[i].rounds);
        overlap->sums[i] += luck;
        overlap->squares += luck * luck;
    }
}

double overlap_factor(const Overlap *overlap) {
    double together = 0;
    for (int i = 0; i < STRIPES; i++)
        together += overlap->sums[i] * overlap->sums[i];
    return overlap->squares > 1e-18 ? fmax(1, together / overlap->squares) : 1;
}
