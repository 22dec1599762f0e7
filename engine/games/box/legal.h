// Where a tile may go: the overlap of every placement is counted at once, a bit position each.
#pragma once

#include "engine/games/box/board.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

// A count from 0 to 6 in each bit position.
typedef struct {
    BoxColumns ones, twos, fours;
} BoxCount;

ALWAYS_INLINE BoxColumns box_carry(BoxColumns a, BoxColumns b, BoxColumns c) {
    return (a & b) | (c & (a ^ b));
}

ALWAYS_INLINE BoxCount box_count_six(BoxColumns a, BoxColumns b, BoxColumns c, BoxColumns d,
                                     BoxColumns e, BoxColumns f) {
    BoxColumns left = a ^ b ^ c, left_twos = box_carry(a, b, c);
    BoxColumns right = d ^ e ^ f, right_twos = box_carry(d, e, f), carry = left & right;
    return (BoxCount){left ^ right, left_twos ^ right_twos ^ carry,
                      box_carry(left_twos, right_twos, carry)};
}

ALWAYS_INLINE BoxColumns box_any(BoxCount count) {
    return count.ones | count.twos | count.fours;
}

// Where a + b is more than BOX_MAX_OVERLAP.
ALWAYS_INLINE BoxColumns box_too_many(BoxCount a, BoxCount b) {
    BoxColumns carry = a.ones & b.ones, fours = box_carry(a.twos, b.twos, carry);
    BoxColumns rest = (a.ones ^ b.ones) | (a.twos ^ b.twos ^ carry);
    return box_carry(a.fours, b.fours, fours) | ((a.fours | b.fours | fours) & rest);
}

// The sixteen columns from `first`, a constant from 0 to 8, of the 32 in two vectors. Reading them
// from memory would have to wait for the stores that laid the last tile.
#ifdef __AVX2__
#define BOX_FROM(low, high, first)                                                           \
    (BoxColumns)                                                                             \
        _mm256_alignr_epi8(_mm256_permute2x128_si256((__m256i)(low), (__m256i)(high), 0x21), \
                           (__m256i)(low), 2 * (first))
#define BOX_BEFORE(low)              \
    (BoxColumns) _mm256_alignr_epi8( \
        (__m256i)(low), _mm256_permute2x128_si256((__m256i)(low), (__m256i)(low), 0x08), 14)
#else
#define BOX_FROM(low, high, first) box_columns(&(BoxCells){{low, high}}, first)
#define BOX_BEFORE(low) box_columns(&(BoxCells){{{0}, low}}, 15)
#endif

// The board moved left by 0 to 6 columns, and right by one.
typedef struct {
    BoxColumns before, from[7];
} BoxShifts;

ALWAYS_INLINE BoxColumns box_legal_horizontal(const BoxShifts *board, BoxColumns far) {
    const BoxColumns *from = board->from;
    BoxCount top = box_count_six(from[0], from[1], from[2], from[3], from[4], from[5]);
    BoxCount bottom = {top.ones >> 1, top.twos >> 1, top.fours >> 1};
    BoxColumns row = box_any(top), wide = row | board->before | from[6];
    return (far | row << 1 | wide | wide >> 1 | row >> 2) & ~box_too_many(top, bottom) & 0x7fff;
}

ALWAYS_INLINE BoxCount box_count_down(BoxColumns a) {
    return box_count_six(a, a >> 1, a >> 2, a >> 3, a >> 4, a >> 5);
}

ALWAYS_INLINE BoxColumns box_legal_vertical(BoxColumns before, const BoxColumns from[3],
                                            BoxColumns far) {
    BoxColumns near = from[0] | from[1], wide = before | near | from[2];
    wide |= wide >> 1;
    return (far | near << 1 | wide | wide >> 2 | wide >> 4 | near >> 6) &
           ~box_too_many(box_count_down(from[0]), box_count_down(from[1])) & 0x7ff;
}

// The placements that are legal now, and if wanted those that fit but touch nothing yet. Returns
// whether there is any.
ALWAYS_INLINE bool box_find_placements(const BoxCells *filled, bool far_too, BoxPlacements *legal) {
    BoxColumns far = (BoxColumns){0} - (uint16_t)far_too;
    // The tiles of the last lane would stick out on the right.
    const BoxColumns inside = -(BoxColumns){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    BoxColumns low = filled->halves[0], high = filled->halves[1];
    BoxShifts board = {BOX_BEFORE(low),
                       {low, BOX_FROM(low, high, 1), BOX_FROM(low, high, 2), BOX_FROM(low, high, 3),
                        BOX_FROM(low, high, 4), BOX_FROM(low, high, 5), BOX_FROM(low, high, 6)}};
    BoxColumns horizontal = box_legal_horizontal(&board, far) & inside;
    BoxColumns left = box_legal_vertical(board.before, board.from, far);
    BoxColumns right = box_legal_vertical(board.from[3], &board.from[4], far) & inside;
    *(BoxColumns *)&legal->columns[0] = horizontal;
    *(BoxColumns *)&legal->columns[16] = left;
    *(BoxColumns *)&legal->columns[20] = right;
    return box_count_columns(horizontal | left | right) > 0;
}

ALWAYS_INLINE bool box_find_legal(const BoxCells *filled, BoxPlacements *legal) {
    return box_find_placements(filled, false, legal);
}

ALWAYS_INLINE int box_placement_at(int word, int bit) {
    return 64 * word + bit + (word >= 4) * (BOX_VERTICAL - 256);
}

ALWAYS_INLINE int box_list(const BoxPlacements *set, Move moves[BOX_MAX_PLACEMENTS], int tile) {
    int count = 0;
    for (int i = 0; i < BOX_PLACEMENT_WORDS; i++)
        for (uint64_t rest = set->words[i]; rest; rest &= rest - 1)
            moves[count++] = box_move(box_placement_at(i, word_first(rest)), tile);
    return count;
}

// The state before the first move.
static inline void box_begin(BoxState *state, int first_colour, int second_colour, int tile) {
    memset(state, 0, sizeof *state);
    state->colours[0] = (uint8_t)first_colour;
    state->colours[1] = (uint8_t)second_colour;
    state->laid[0] = box_move(BOX_CENTRE, tile);
    box_fill(&state->filled, BOX_CENTRE);
    box_find_legal(&state->filled, &state->legal);
}
