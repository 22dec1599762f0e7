// The thermograph of one colour of queens, played alone by two players. For .bits.c files.
#pragma once

#include "engine/games/dujoku/board.h"

enum {
    PIECE = 16, // at most seven queens fit on one side's cells, so a lead fits in a byte
    TAXES = 12,
    TAX_STEP = PIECE / 4,
    CACHE_BITS = 19,
};

// walls[seat][i]: the lead in pieces that the seat gains from these cells if it may move first, and
// each move costs i * TAX_STEP. From the temperature on nobody cares to move, and that is the mean.
typedef struct {
    Bits open;
    int8_t walls[2][TAXES];
} Thermograph;

// `cache` has 1 << CACHE_BITS slots, which start zeroed.
typedef void ThermographSolve(const Dujoku *dujoku, Bits open, Thermograph *cache,
                              Thermograph *result);
ThermographSolve VARIANT(thermograph_solve);

// Valid until the next call. An empty slot is the right answer for no cells.
ALWAYS_INLINE const Thermograph *thermograph_of(const Dujoku *dujoku, Bits open,
                                                Thermograph *cache) {
    Thermograph *slot = &cache[bits_hash(0, open) >> (64 - CACHE_BITS)];
    if (bits_any(slot->open ^ open))
        VARIANT(thermograph_solve)(dujoku, open, cache, slot);
    return slot;
}
