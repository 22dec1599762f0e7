// Random games of the Hip family.
//
// A group is a square or, in Trianon, a whole line. Each cell has one bit for every group that it
// lies in, and each player a two-bit count of stones for every group, kept as two such bit sets:
//
//     group    5 4 3 2 1 0
//     high     0 1 0 1 0 0     the counts are 0 3 1 2 0 1
//     low      0 1 1 0 0 1
//     cell     0 1 0 0 1 1     adding this cell carries out of group 4, which loses
//
// So a move costs four operations for each 256 groups, and 7x7 has 196.
#include "engine/base/dice.h"
#include "engine/games/hip/board.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { MOST_BLOCKS = 22 }; // for the 5,440 squares of 16x16

typedef struct {
    HipGroups low, high;
} Counts;

ALWAYS_INLINE bool any_group(HipGroups groups) {
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)groups, (__m256i)groups);
#else
    return groups[0] | groups[1] | groups[2] | groups[3];
#endif
}

// Counts a stone. Returns whether a count overflowed.
ALWAYS_INLINE bool count_stone(const HipGroups *table, int blocks, Counts *counts, int cell) {
    HipGroups overflow = {0};
    for (int i = 0; i < blocks; i++) {
        HipGroups groups = table[cell * blocks + i], carry = counts[i].low & groups;
        overflow |= counts[i].high & carry;
        counts[i].low ^= groups;
        counts[i].high ^= carry;
    }
    return any_group(overflow);
}

ALWAYS_INLINE void count_stones(const Hip *hip, int blocks, Counts *counts, Bits stones) {
    // A line starts at one, so that its third stone overflows.
    HipGroups none = {0}, low = hip->kind == HIP_TRIANON ? ~none : none;
    for (int i = 0; i < blocks; i++)
        counts[i] = (Counts){low, none};
    while (bits_any(stones))
        count_stone(hip->groups, blocks, counts, bits_pop(&stones));
}

// Removes and returns one of the `count` cells.
ALWAYS_INLINE int take_cell(Bits *cells, int count, uint64_t *dice) {
    int cell = bits_select(*cells, dice_roll(dice, count));
    *cells ^= bits_cell(cell);
    return cell;
}

// Returns the winner. The counts are the caller's, so that one block can live in registers.
ALWAYS_INLINE int play_until_pattern(const Hip *hip, int blocks, Counts *mover, Counts *other,
                                     const HipState *now, Rng *rng) {
    count_stones(hip, blocks, mover, now->stones[now->turn]);
    count_stones(hip, blocks, other, now->stones[!now->turn]);
    Bits empty = hip_empty(hip, now);
    for (int left = bits_count(empty); left > 0; left -= 2) {
        uint64_t dice = rng_next(rng);
        if (count_stone(hip->groups, blocks, mover, take_cell(&empty, left, &dice)))
            return !now->turn;
        if (left > 1 && count_stone(hip->groups, blocks, other, take_cell(&empty, left - 1, &dice)))
            return now->turn;
    }
    return NOBODY;
}

static int winner_of_pattern_game(const Hip *hip, const HipState *now, Rng *rng) {
    if (hip->group_blocks == 1) {
        Counts mover, other;
        return play_until_pattern(hip, 1, &mover, &other, now, rng);
    }
    Counts mover[MOST_BLOCKS], other[MOST_BLOCKS];
    return play_until_pattern(hip, hip->group_blocks, mover, other, now, rng);
}

// On a full board, a player has the squares that no stone of the opponent touches.
static int squares_without(const Hip *hip, Bits stones) {
    int count = hip->pattern_count;
    for (int i = 0; i < hip->group_blocks; i++) {
        HipGroups touched = {0};
        for (Bits rest = stones; bits_any(rest);)
            touched |= hip->groups[bits_pop(&rest) * hip->group_blocks + i];
        for (int word = 0; word < 4; word++)
            count -= word_count(touched[word]);
    }
    return count;
}

// Walks all runs of one direction at once, from their first stones, three stones at a time.
static int triples_of(const Hip *hip, Bits own) {
    int columns = hip->base.columns, count = 0;
    const struct {
        int distance;
        Bits from;
    } directions[] = {{1, ~hip->right_edge},
                      {columns, hip->board},
                      {columns + 1, ~hip->right_edge},
                      {columns - 1, ~hip->left_edge}};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        int distance = directions[i].distance;
        Bits linked = own & directions[i].from & bits_down(own, distance); // to the next stone
        for (Bits heads = own & ~bits_up(linked, distance); bits_any(heads);) {
            Bits thirds = bits_up(bits_up(heads & linked, distance) & linked, distance);
            count += bits_count(thirds);
            heads = bits_up(thirds & linked, distance);
        }
    }
    return count;
}

// The order of the moves does not matter to the scores: deal out the empty cells, and count once.
static Outcome fill_and_score(const Hip *hip, const HipState *now, Rng *rng) {
    Bits empty = hip_empty(hip, now);
    uint64_t dice = 0;
    for (int count = bits_count(empty), i = 0; i < count / 2; i++) {
        if (i % 4 == 0)
            dice = rng_next(rng);
        take_cell(&empty, count - i, &dice);
    }
    Bits mover = now->stones[now->turn] | empty;
    int scores[2];
    for (int seat = 0; seat < 2; seat++) {
        Bits own = seat == now->turn ? mover : hip->board ^ mover;
        scores[seat] = hip->kind == HIP_TRIPLES ? triples_of(hip, own)
                                                : squares_without(hip, hip->board ^ own);
    }
    return hip_scored(scores[0], scores[1]);
}

Outcome VARIANT(hip_playout)(const Game *game, const State *state, Rng *rng) {
    if (game_is_over(state))
        return game->ops->outcome(game, state);
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    if (game->has_scores)
        return fill_and_score(hip, now, rng);
    return (Outcome){.winner = winner_of_pattern_game(hip, now, rng)};
}
