// Which child a simulation tries: an untried one, or else the first with the highest value. Each
// function counts from 1, and gives 0 if all are lost. For a .cpu.c file.
// Values are compared by their bits, as whole numbers; only a lost move has a negative one.
#pragma once

#include "engine/base/variant.h"
#include "strategies/mcts/amaf.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#else
enum { LANES = 1 };
#endif
_Static_assert(LANES <= (int)SPARE_NODES, "the last children are read with their neighbours");

typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Counts __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));

#define FLOATS(lanes) __builtin_convertvector(lanes, Floats)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument
#define EACH_LANE(lane) _Pragma("GCC unroll 8") for (int lane = 0; (lane) < LANES; (lane)++)

// The first four members of several nodes.
typedef struct {
    Ints move, spread, visits;
    Counts reward;
} Columns;

#ifdef __AVX2__
#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})
#define WEAVE(a, b, i)                                                                      \
    __builtin_shufflevector(a, b, i, (i) + 8, (i) + 1, (i) + 9, (i) + 4, (i) + 12, (i) + 5, \
                            (i) + 13)

ALWAYS_INLINE Columns columns_of(const Node *const nodes[LANES]) {
    Ints rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        rows[i] = (Ints)__builtin_shufflevector(*(const Row *)nodes[i], *(const Row *)nodes[i + 4],
                                                0, 1, 2, 3, 4, 5, 6, 7);
    Ints low[2] = {WEAVE(rows[0], rows[2], 0), WEAVE(rows[1], rows[3], 0)};
    Ints high[2] = {WEAVE(rows[0], rows[2], 2), WEAVE(rows[1], rows[3], 2)};
    return (Columns){WEAVE(low[0], low[1], 0), WEAVE(low[0], low[1], 2), WEAVE(high[0], high[1], 0),
                     (Counts)WEAVE(high[0], high[1], 2)};
}

ALWAYS_INLINE int lanes_set(Ints mask) {
    return _mm256_movemask_ps((__m256)mask);
}

// In every lane.
ALWAYS_INLINE Ints highest(Ints bits) {
    __m256i most = (__m256i)bits;
    most = _mm256_max_epi32(most, _mm256_permute2x128_si256(most, most, 1));
    most = _mm256_max_epi32(most, _mm256_shuffle_epi32(most, 0x4e));
    return (Ints)_mm256_max_epi32(most, _mm256_shuffle_epi32(most, 0xb1));
}
#else
#define LANE_NUMBERS ((Ints){0})

ALWAYS_INLINE Columns columns_of(const Node *const nodes[LANES]) {
    Columns columns;
    memcpy(&columns, nodes[0], sizeof columns);
    return columns;
}

ALWAYS_INLINE int lanes_set(Ints mask) {
    return mask[0];
}

ALWAYS_INLINE Ints highest(Ints bits) {
    return bits;
}
#endif

// RAVE's blend of the two means comes down to one division. `bias` is 4 b^2.
ALWAYS_INLINE Ints rave_values(const Node *first, Columns own, Ints wanted, AmafTable table,
                               float weight, float bias) {
    const Node *entries[LANES];
    EACH_LANE (lane)
        entries[lane] = &table.slots[first[lane].move & table.mask];
    Columns any = columns_of(entries);
    if (lanes_set(wanted & (any.move != own.move) & (any.visits != 0))) {
        EACH_LANE (lane)
            entries[lane] = amaf_find(table, first[lane].move, (Node *)&amaf_blank);
        any = columns_of(entries);
    }
    Floats trust = 1 + bias * FLOATS(any.visits);
    Floats mean = (FLOATS(any.reward) + trust * FLOATS(own.reward)) /
                  (FLOATS(any.visits) + trust * FLOATS(own.visits));
    Floats spread = (Floats)own.spread - FLOATS(own.visits == 0); // a true lane is -1
    Ints untried = (own.visits | any.visits) == 0;
    return (((Ints)(mean + weight * spread) | untried) & INT32_MAX) | (own.spread < 0);
}

// A lost move's spread makes its bound negative, if only as -0.
ALWAYS_INLINE Ints uct_values(Columns own, float weight) {
    Floats size = (Floats)(own.spread & INT32_MAX);
    Floats bound = (FLOATS(own.reward) * size + weight) * (Floats)own.spread;
    return (Ints)bound | ((own.spread == 0) & INT32_MAX);
}

// Of the first few of `count` children.
ALWAYS_INLINE Ints values_of(const Node *children, int count, float weight, const AmafTable *table,
                             float bias) {
    const Node *nodes[LANES];
    EACH_LANE (lane)
        nodes[lane] = children + lane;
    Columns own = columns_of(nodes);
    Ints wanted = LANE_NUMBERS < count;
    return ~wanted | (table ? rave_values(children, own, wanted, *table, weight, bias)
                            : uct_values(own, weight));
}

// `weight` is c sqrt(ln N) in units of reward. Without a table it is plain UCT.
ALWAYS_INLINE int select_child(const Node *children, int count, float weight,
                               const AmafTable *table, float bias) {
    Ints best = values_of(children, count, weight, table, bias), numbers = LANE_NUMBERS;
    if (count <= LANES) {
        Ints most = highest(best);
        return (__builtin_ctz((unsigned)lanes_set(best == most)) + 1) & ~(most[0] >> 31);
    }
    for (int first = LANES; first < count && !lanes_set(best == INT32_MAX); first += LANES) {
        Ints values = values_of(children + first, count - first, weight, table, bias);
        Ints is_better = values > best;
        best ^= (best ^ values) & is_better;
        numbers ^= (numbers ^ (LANE_NUMBERS + first)) & is_better;
    }
    Ints most = highest(best);
    return (count + 1 - highest((count - numbers) & (best == most))[0]) & ~(most[0] >> 31);
}
