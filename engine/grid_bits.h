// What grid.h offers for sets of cells, for .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "engine/grid.h"

static inline Bits grid_symmetric_cells(const Game *game, int symmetry, Bits cells) {
    Bits image = BITS_NONE;
    while (bits_any(cells))
        image |= bits_cell(grid_symmetric_cell(game, symmetry, bits_pop(&cells)));
    return image;
}

// For GameOps.features: one set for each of the game's feature planes.
static inline void grid_fill_planes(const Game *game, const Bits *sets, uint8_t *planes) {
    for (int plane = 0; plane < game->feature_planes; plane++)
        for (Bits rest = sets[plane]; bits_any(rest);)
            planes[plane * game->cells + bits_pop(&rest)] = 1;
}

// Writes  rest | cell << shift  for each of the cells, lowest first. Returns how many.
ALWAYS_INLINE int grid_list_moves(Bits cells, int shift, Move rest, Move *moves) {
    int count = 0;
    for (int i = 0; i < BITS_WORDS; i++)
        for (uint64_t word = BITS_WORD(cells, i); word; word &= word - 1)
            moves[count++] = rest | (Move)(64 * i + word_first(word)) << shift;
    return count;
}
