#include "harness/stats/overlap.h"

#include <glib.h>
#include <math.h>

static uint32_t *stripe_at(const Stripes *stripes, int index) {
    return &stripes->items[(ptrdiff_t)index * (1 + stripes->columns)];
}

void stripes_add_round(Stripes *stripes, uint64_t round, int players, const uint32_t *columns) {
    int index = (int)(round % STRIPES), before = stripes->items ? stripes->count : 0;
    int width = stripes_compared(players, players) + 1;
    if (stripes->count == 0 && index == 0 && players == 2) {
        *stripes = (Stripes){
            NULL, 1, 3, 2, {(uint8_t)columns[0], (uint8_t)columns[1], (uint8_t)columns[2]}};
        return;
    }
    if (index >= before) {
        Stripes old = *stripes;
        size_t size = (size_t)(1 + width) * sizeof(uint32_t);
        *stripes = (Stripes){g_realloc_n(old.items, (size_t)index + 1, size), (uint8_t)(index + 1),
                             (uint8_t)width, (uint8_t)players};
        memset(stripe_at(stripes, before), 0, (size_t)(index + 1 - before) * size);
        if (old.count && !old.items)
            memcpy(stripes->items, (uint32_t[]){1, old.first[0], old.first[1], old.first[2]},
                   4 * sizeof(uint32_t));
    }
    uint32_t *stripe = stripe_at(stripes, index);
    stripe[0]++;
    for (int i = 0; i < width; i++)
        stripe[1 + i] += columns[i];
}

void stripes_luck(const Stripes *stripes, int column, double luck[STRIPES]) {
    uint64_t rounds = 0, sum = 0;
    luck[0] = 0;
    if (!stripes->items)
        return;
    for (int i = 0; i < stripes->count; i++) {
        rounds += *stripe_at(stripes, i);
        sum += stripe_at(stripes, i)[1 + column];
    }
    double mean = rounds ? (double)sum / (double)rounds : 0;
    for (int i = 0; i < stripes->count; i++)
        luck[i] = stripe_at(stripes, i)[1 + column] - mean * *stripe_at(stripes, i);
}

void overlap_add(Overlap *sum, const Stripes *stripes, int column, double weight) {
    double luck[STRIPES];
    stripes_luck(stripes, column, luck);
    for (int i = 0; stripes->items && i < stripes->count; i++) {
        sum->sums[i] += weight * luck[i];
        sum->squares += weight * weight * luck[i] * luck[i];
    }
}

double overlap_together(const Overlap *overlap) {
    double together = 0;
    for (int i = 0; i < STRIPES; i++)
        together += overlap->sums[i] * overlap->sums[i];
    return together;
}

double overlap_factor(const Overlap *overlap) {
    return overlap->squares > 1e-18 ? fmax(1, overlap_together(overlap) / overlap->squares) : 1;
}
