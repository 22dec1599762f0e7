// The Hip family for the alpha-beta search.
#include "strategies/alphabeta/guide.h"

#include "engine/hip/board.h"

static uint64_t hash(const Game *game, const State *state) {
    (void)game;
    const HipState *now = (const HipState *)state;
    uint64_t hash = hash_scramble(1 + (uint64_t)now->turn);
    for (int i = 0; i < BITS_WORDS; i++)
        hash = hash_add(hash_add(hash, BITS_WORD(now->stones[0], i)), BITS_WORD(now->stones[1], i));
    return hash;
}

// Sums weights[stones lacking] over those of patterns[from] up to [to] that `own` can finish on
// `usable` cells.
ALWAYS_INLINE int weigh_patterns(const Hip *hip, int from, int to, Bits own, Bits usable,
                                 const int weights[5]) {
    int sum = 0;
    for (int i = from; i < to; i++) {
        Bits lacking = hip->patterns[i] & ~own;
        sum += weights[bits_count(lacking)] & -!bits_any(lacking & ~usable);
    }
    return sum;
}

static const int burden[5] = {0, 0, 93, 35, 0};
static const int harm[5] = {0, 0, 400, 60, 20};
static const int promise[5] = {0, 96, 32, 8, 2};

// A seat's safe cells, less what it will lose of them: a pattern that lacks two safe cells costs
// one of the two. A cell in no such pair, and fatal to the opponent, is a move in reserve.
ALWAYS_INLINE int safety(const Hip *hip, const HipState *now, int seat) {
    Bits safe = hip_safe(hip, now, seat), paired = BITS_NONE;
    int cost = 0;
    for (int i = 0; i < hip->pattern_count; i++) {
        Bits lacking = hip->patterns[i] & ~now->stones[seat];
        int count = bits_count(lacking) & -!bits_any(lacking & ~safe);
        cost += burden[count];
        paired |= lacking & -(uint64_t)(count == 2);
    }
    return 521 * bits_count(safe) - cost + 30 * bits_count(safe & ~paired) +
           214 * bits_count(safe & ~paired & now->completing[!seat]);
}

ALWAYS_INLINE int prospects(const Hip *hip, const HipState *now, int seat) {
    return 256 * now->scores[seat] + weigh_patterns(hip, 0, hip->pattern_count, now->stones[seat],
                                                    hip_empty(hip, now), promise);
}

static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    if (game->has_scores)
        return guide_estimate(prospects(hip, now, now->turn) - prospects(hip, now, !now->turn));
    if (!bits_any(hip_safe(hip, now, now->turn)))
        return 1 - WIN;
    enum { TEMPO = -300 };
    return guide_estimate(TEMPO + safety(hip, now, now->turn) - safety(hip, now, !now->turn));
}

ALWAYS_INLINE int weigh_cell(const Hip *hip, int cell, Bits own, Bits usable,
                             const int weights[5]) {
    return weigh_patterns(hip, hip->first[cell], hip->first[cell + 1], own, usable, weights);
}

static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    Bits own = now->stones[now->turn], other = now->stones[!now->turn];
    Bits empty = hip_empty(hip, now), safe = hip_safe(hip, now, now->turn);
    int count = 0;
    for (Bits cells = game->has_scores || !bits_any(safe) ? empty : safe; bits_any(cells);) {
        int cell = bits_pop(&cells);
        int rank = game->has_scores ? weigh_cell(hip, cell, own, empty, promise) +
                                          weigh_cell(hip, cell, other, empty, promise)
                                    : 300 * !bits_has(now->completing[!now->turn], cell) -
                                          weigh_cell(hip, cell, own, safe, harm);
        moves[count++] = (RankedMove){(Move)cell, rank};
    }
    return count;
}

const Guide VARIANT(hip_guide) = {.hash = hash, .evaluate = evaluate, .likely_moves = list_moves};
