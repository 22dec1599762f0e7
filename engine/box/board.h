// Box's rules on sets of cells, sixteen columns at a time.
#pragma once

#include "engine/box/box.h"
#include "engine/word.h"

typedef uint16_t BoxColumns __attribute__((vector_size(32), aligned(2)));

ALWAYS_INLINE BoxColumns box_columns(const BoxCells *cells, int first) {
    return *(const BoxColumns *)&cells->columns[first];
}

ALWAYS_INLINE bool box_has(const BoxCells *cells, int cell) {
    return cells->columns[cell / BOX_ROWS] >> cell % BOX_ROWS & 1;
}

ALWAYS_INLINE void box_add(BoxCells *cells, int cell) {
    cells->columns[cell / BOX_ROWS] |= (uint16_t)(1 << cell % BOX_ROWS);
}

// The cells under a tile. It has no branch, since random play would mispredict it.
ALWAYS_INLINE BoxCells box_footprint(int placement) {
    const BoxColumns lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int vertical = placement / BOX_VERTICAL, corner = box_corner(placement);
    uint16_t rows = (uint16_t)((3 + 60 * vertical) << corner % BOX_ROWS);
    uint16_t width = (uint16_t)(6 - 4 * vertical), first = (uint16_t)(corner / BOX_ROWS);
    BoxColumns left = (BoxColumns)(lanes - first < width) & rows;
    BoxColumns right = (BoxColumns)(lanes + 16 - first < width) & rows;
    BoxCells cells;
    memcpy(cells.columns, &left, sizeof left);
    memcpy(&cells.columns[16], &right, sizeof cells - sizeof left);
    return cells;
}

ALWAYS_INLINE void box_fill(BoxCells *filled, int placement) {
    BoxCells under = box_footprint(placement);
    for (size_t i = 0; i < COUNT_OF(under.words); i++)
        filled->words[i] |= under.words[i];
}

ALWAYS_INLINE int box_overlap(const BoxCells *filled, int placement) {
    BoxCells under = box_footprint(placement);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(under.words); i++)
        count += word_count(filled->words[i] & under.words[i]);
    return count;
}

// Lays a tile on the cells of one colour. A slot past the last leaves that colour out.
ALWAYS_INLINE void box_paint(BoxCells *colour, int placement, int slot) {
    BoxCells under = box_footprint(placement);
    for (size_t i = 0; i < COUNT_OF(under.words); i++)
        colour->words[i] &= ~under.words[i];
    for (int half = 0; half < 2 && slot < BOX_SLOTS; half++)
        box_add(colour, box_slot_cell(placement, slot, half));
}

// The cells that show a colour after `plies` moves.
ALWAYS_INLINE BoxCells box_colour_cells(const Box *box, const BoxState *state, int plies,
                                        int colour) {
    BoxCells cells = {0};
    for (int i = 0; i <= plies; i++)
        box_paint(&cells, box_placement(state->laid[i]),
                  box->slots[box_tile(state->laid[i])][colour]);
    return cells;
}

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

// Each column's left neighbour.
ALWAYS_INLINE BoxColumns box_columns_before(const BoxCells *cells, int first) {
    if (first > 0)
        return box_columns(cells, first - 1);
    return __builtin_shufflevector(box_columns(cells, 0), (BoxColumns){0}, 16, 0, 1, 2, 3, 4, 5, 6,
                                   7, 8, 9, 10, 11, 12, 13, 14);
}

ALWAYS_INLINE BoxColumns box_legal_horizontal(const BoxCells *filled) {
    BoxCount top =
        box_count_six(box_columns(filled, 0), box_columns(filled, 1), box_columns(filled, 2),
                      box_columns(filled, 3), box_columns(filled, 4), box_columns(filled, 5));
    BoxCount bottom = {top.ones >> 1, top.twos >> 1, top.fours >> 1};
    BoxColumns row = box_any(top);
    BoxColumns wide = row | box_columns_before(filled, 0) | box_columns(filled, 6);
    return (row << 1 | wide | wide >> 1 | row >> 2) & ~box_too_many(top, bottom) & 0x7fff;
}

ALWAYS_INLINE BoxCount box_count_down(BoxColumns a) {
    return box_count_six(a, a >> 1, a >> 2, a >> 3, a >> 4, a >> 5);
}

ALWAYS_INLINE BoxColumns box_legal_vertical(const BoxCells *filled, int first) {
    BoxColumns left = box_columns(filled, first), right = box_columns(filled, first + 1);
    BoxColumns near = left | right;
    BoxColumns wide = near | box_columns_before(filled, first) | box_columns(filled, first + 2);
    wide |= wide >> 1;
    return (near << 1 | wide | wide >> 2 | wide >> 4 | near >> 6) &
           ~box_too_many(box_count_down(left), box_count_down(right)) & 0x7ff;
}

// Returns whether there is any.
ALWAYS_INLINE bool box_find_legal(const BoxCells *filled, BoxPlacements *legal) {
    *(BoxColumns *)&legal->columns[0] = box_legal_horizontal(filled);
    *(BoxColumns *)&legal->columns[20] = box_legal_vertical(filled, 4);
    *(BoxColumns *)&legal->columns[16] = box_legal_vertical(filled, 0);
    legal->words[3] &= UINT64_MAX >> 16; // these would stick out on the right
    legal->words[8] &= UINT64_MAX >> 16;
    uint64_t any = 0;
    for (int i = 0; i < BOX_PLACEMENT_WORDS; i++)
        any |= legal->words[i];
    return any != 0;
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

// The top-left corners of the squares with one side, in the sixteen columns from `first`.
ALWAYS_INLINE BoxColumns box_squares(const uint16_t *first, int side) {
    BoxColumns pairs = *(const BoxColumns *)first & *(const BoxColumns *)(first + side);
    return pairs & pairs >> side;
}

ALWAYS_INLINE int box_count_squares(const BoxCells *cells, int side) {
    uint16_t columns[2 * 16 + 4] = {0};
    memcpy(columns, cells, sizeof *cells);
    BoxColumns corners = box_squares(columns, side);
    uint64_t words[4];
    memcpy(words, &corners, sizeof words);
    int count =
        word_count(words[0]) + word_count(words[1]) + word_count(words[2]) + word_count(words[3]);
    for (int column = 16; column + side < BOX_COLUMNS; column++) {
        unsigned pairs = columns[column] & columns[column + side];
        count += word_count(pairs & pairs >> side);
    }
    return count;
}

ALWAYS_INLINE int box_score(const BoxCells *cells) {
    int score = 0;
    for (int side = 1; side < BOX_ROWS; side++)
        score += side * box_count_squares(cells, side);
    return score;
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
