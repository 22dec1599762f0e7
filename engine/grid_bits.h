// What grid.h offers for sets of cells, for .bits.c files.
#pragma once

#include "engine/bits.h"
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
