// Box's tiles and squares as sets of cells, sixteen columns at a time.
#pragma once

#include "engine/base/word.h"
#include "engine/games/box/box.h"

ALWAYS_INLINE BoxColumns box_columns(const BoxCells *cells, int first) {
    return *(const BoxColumns *)&cells->columns[first];
}

ALWAYS_INLINE int box_count_columns(BoxColumns columns) {
    uint64_t words[4];
    memcpy(words, &columns, sizeof words);
    return word_count(words[0]) + word_count(words[1]) + word_count(words[2]) +
           word_count(words[3]);
}

ALWAYS_INLINE bool box_has(const BoxCells *cells, int cell) {
    return cells->columns[cell / BOX_ROWS] >> cell % BOX_ROWS & 1;
}

ALWAYS_INLINE int box_count(const BoxCells *cells) {
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(cells->words); i++)
        count += word_count(cells->words[i]);
    return count;
}

// One half of the set of a slot's cells. It has no branch, which random play would mispredict.
ALWAYS_INLINE BoxColumns box_shape(int placement, int slot, int half) {
    unsigned corner = (unsigned)box_corner(placement);
    const uint16_t *shape = box_shapes[(placement & BOX_VERTICAL) != 0][slot];
    shape += BOX_SHAPE_COLUMN - corner / BOX_ROWS + 16 * half;
    return *(const BoxColumns *)shape << (uint16_t)(corner % BOX_ROWS);
}

ALWAYS_INLINE void box_fill(BoxCells *filled, int placement) {
    filled->halves[0] |= box_shape(placement, BOX_WHOLE_TILE, 0);
    filled->halves[1] |= box_shape(placement, BOX_WHOLE_TILE, 1);
}

ALWAYS_INLINE int box_overlap(const BoxCells *filled, int placement) {
    return box_count_columns(filled->halves[0] & box_shape(placement, BOX_WHOLE_TILE, 0)) +
           box_count_columns(filled->halves[1] & box_shape(placement, BOX_WHOLE_TILE, 1));
}

// Lays a tile on the cells of one colour. A slot past the last leaves that colour out.
ALWAYS_INLINE void box_paint(BoxCells *colour, int placement, int slot) {
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        colour->halves[half] &= ~box_shape(placement, BOX_WHOLE_TILE, half);
        colour->halves[half] |= box_shape(placement, slot, half);
    }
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

// The squares with that many corners in the set, 3 or 4, that start in these sixteen columns.
ALWAYS_INLINE int box_count_from(const uint16_t *columns, int side, int corners) {
    BoxColumns left = *(const BoxColumns *)columns, right = *(const BoxColumns *)(columns + side);
    BoxColumns two = left & right, one = left ^ right;
    return box_count_columns(corners == 4 ? two & two >> side
                                          : (two & one >> side) | (one & two >> side));
}

typedef struct {
    int by_side[BOX_ROWS];
    int points;
} BoxSquares;

ALWAYS_INLINE BoxSquares box_squares(const BoxCells *cells, int corners) {
    uint16_t columns[BOX_COLUMNS + 16] = {0};
    memcpy(columns, cells, sizeof *cells);
    BoxSquares squares = {{0}};
#pragma GCC unroll 15
    for (int side = 1; side < BOX_ROWS; side++) {
        squares.by_side[side] = box_count_from(columns, side, corners);
        if (16 + side < BOX_COLUMNS)
            squares.by_side[side] += box_count_from(columns + 16, side, corners);
        squares.points += side * squares.by_side[side];
    }
    return squares;
}
