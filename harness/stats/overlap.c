#include "harness/stats/overlap.h"

#include <math.h>
#include <stdlib.h>

bool stripes_add(Stripes *stripes, uint64_t round, const int parts[MAX_PLAYERS], Error *error) {
    int index = (int)(round % STRIPES);
    if (index >= stripes->count) {
        Stripe *items = reallocarray(stripes->items, (size_t)index + 1, sizeof *items);
        if (!items)
            return error_memory(error);
        memset(&items[stripes->count], 0, (size_t)(index + 1 - stripes->count) * sizeof *items);
        *stripes = (Stripes){items, index + 1};
    }
    stripes->items[index].rounds++;
    for (int player = 0; player < MAX_PLAYERS; player++)
        stripes->items[index].parts[player] += (uint32_t)parts[player];
    return true;
}

double overlap_add(Overlap *sum, const Stripes *stripes, int player, double weight) {
    uint64_t rounds = 0, parts = 0;
    for (int i = 0; i < stripes->count; i++) {
        rounds += stripes->items[i].rounds;
        parts += stripes->items[i].parts[player];
    }
    double mean = rounds ? (double)parts / (double)rounds : 0, squares = 0;
    for (int i = 0; i < stripes->count; i++) {
        double luck = weight * (stripes->items[i].parts[player] - mean * stripes->items[i].rounds);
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
