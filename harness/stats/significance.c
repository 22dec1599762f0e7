#include "harness/stats/significance.h"

#include <math.h>
#include <stdlib.h>

#include "harness/stats/likelihood.h"

// The tables with the margins of the one seen; each is named by the wins of sample a.
typedef struct {
    double games_a, games_b, wins;
} Margins;

// The chance of the table at `wins_a + direction`, over that of `wins_a`; 0 past the last table.
static double next_ratio(const Margins *margins, double wins_a, int direction) {
    double losses_a = margins->games_a - wins_a, wins_b = margins->wins - wins_a;
    double losses_b = margins->games_b - wins_b;
    return direction > 0 ? losses_a * wins_b / ((wins_a + 1) * (losses_b + 1))
                         : wins_a * losses_b / ((losses_a + 1) * (wins_b + 1));
}

// Chances are taken outward from the likeliest table and end where they vanish, so the work grows
// with the square root of the counts, and no factorial is needed.
double significance_fisher(uint64_t wins_a, uint64_t games_a, uint64_t wins_b, uint64_t games_b) {
    const double vanished = 1e-300;
    Margins margins = {(double)games_a, (double)games_b, (double)(wins_a + wins_b)};
    int64_t mode = (int64_t)((margins.games_a + 1) * (margins.wins + 1) /
                             (margins.games_a + margins.games_b + 2));
    double seen = 1, all = 0, no_likelier = 0;
    int toward = (int64_t)wins_a > mode ? 1 : -1;
    for (int64_t at = mode; at != (int64_t)wins_a && seen > vanished; at += toward)
        seen *= next_ratio(&margins, (double)at, toward);
    for (int direction = -1; direction <= 1; direction += 2) {
        double chance = direction < 0 ? 1 : next_ratio(&margins, (double)mode, 1);
        for (int64_t at = direction < 0 ? mode : mode + 1; chance > vanished; at += direction) {
            all += chance;
            no_likelier += chance <= seen * (1 + 1e-9) ? chance : 0;
            chance *= next_ratio(&margins, (double)at, direction);
        }
    }
    return no_likelier / all;
}

// How much less likely both samples become if they must share this mean score.
static double cost_of_sharing(const Observed both[2], double score) {
    double cost = 0, fitted[MAX_SCORE_STEPS];
    for (int i = 0; i < 2; i++) {
        likelihood_fit_score(&both[i], score, fitted);
        cost += likelihood_ratio(&both[i], both[i].shares, fitted);
    }
    return cost;
}

double significance_of_difference(const Sample *a, const Sample *b) {
    if (sample_size(a) == 0 || sample_size(b) == 0)
        return 1;
    if (sample_is_binary(a) && sample_is_binary(b) && a->dependence == 0 && b->dependence == 0)
        return significance_fisher(a->counts[a->steps - 1], sample_size(a), b->counts[b->steps - 1],
                                   sample_size(b));
    Observed both[2] = {likelihood_observe(a), likelihood_observe(b)};
    // The cost is convex, so thirds close in on its least.
    double low = 0, high = 1;
    while (high - low > 1e-10) {
        double third = (high - low) / 3;
        if (cost_of_sharing(both, low + third) < cost_of_sharing(both, high - third))
            high -= third;
        else
            low += third;
    }
    return erfc(sqrt(fmax(0, cost_of_sharing(both, (low + high) / 2))));
}

static int by_p(const void *a, const void *b) {
    double left = (*(Significance *const *)a)->p, right = (*(Significance *const *)b)->p;
    return (left > right) - (left < right);
}

void significance_adjust(Significance **tests, size_t count) {
    qsort(tests, count, sizeof *tests, by_p);
    double so_far = 0;
    for (size_t i = 0; i < count; i++)
        tests[i]->adjusted = so_far = fmax(so_far, fmin(1, (double)(count - i) * tests[i]->p));
}

// The best player could trail any of the others by luck, so the 5% is shared among them.
bool significance_is_behind(double standard_errors, int count) {
    return count > 1 && erfc(standard_errors / M_SQRT2) / 2 < 0.05 / (count - 1);
}
