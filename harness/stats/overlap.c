#include "harness/stats/overlap.h"

#include "harness/stats/likelihood.h"
#include <glib.h>
#include <math.h>

static uint32_t *stripe_at(const Stripes *stripes, int index) {
    return &stripes->items[(ptrdiff_t)index * (1 + stripes->players)];
}

uint32_t *stripes_add_round(Stripes *stripes, uint64_t round, int players) {
    int index = (int)(round % STRIPES), before = stripes->count;
    if (index >= before) {
        size_t size = (size_t)(1 + players) * sizeof(uint32_t);
        *stripes =
            (Stripes){g_realloc_n(stripes->items, (size_t)index + 1, size), index + 1, players};
        memset(stripe_at(stripes, before), 0, (size_t)(index + 1 - before) * size);
    }
    ++*stripe_at(stripes, index);
    return stripe_at(stripes, index) + 1;
}

double overlap_add(Overlap *sum, const Stripes *stripes, int player, double weight) {
    uint64_t rounds = 0, parts = 0;
    for (int i = 0; i < stripes->count; i++) {
        rounds += *stripe_at(stripes, i);
        parts += stripe_at(stripes, i)[1 + player];
    }
    double mean = rounds ? (double)parts / (double)rounds : 0, squares = 0;
    for (int i = 0; i < stripes->count; i++) {
        double luck = weight * (stripe_at(stripes, i)[1 + player] - mean * *stripe_at(stripes, i));
        sum->sums[i] += luck;
        squares += luck * luck;
    }
    sum->squares += squares;
    return squares;
}

double overlap_factor(const Overlap *overlap) {
    double together = 0;
    for (int i = 0; i < STRIPES; i++)
        together += overlap->sums[i] * overlap->sums[i];
    return overlap->squares > 1e-18 ? fmax(1, together / overlap->squares) : 1;
}

Meeting meeting_of(int a, int b, const Sample *sample, const Stripes *stripes) {
    double size = (double)sample_size(sample), weight = sample_weight(sample), shares[5];
    Meeting meeting = {a, b, (sample->steps - 1) / 2, size * weight, weight, .stripes = stripes};
    for (int i = 0; i < sample->steps; i++)
        shares[i] = (double)sample->counts[i] / size;
    likelihood_moments(sample->steps, shares, &meeting.score, &meeting.variance);
    return meeting;
}
