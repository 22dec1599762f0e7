// Flood fills of several Isola boards at once, for .bits.c files.
#pragma once

#include "engine/games/isola/board.h"

// A set of cells in each lane. An operation with a Bits applies it to every lane.
#ifdef BITS_WIDE
enum { LANES = 1 };
typedef Bits Lanes;
#define LANE(lanes, index) (*((void)(index), &(lanes)))
#define LANES_UP bits_up
#define LANES_DOWN bits_down
#else
enum { LANES = 4 };
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8)));
#define LANE(lanes, index) ((lanes)[index])
#define LANES_UP(lanes, distance) ((lanes) << (distance))
#define LANES_DOWN(lanes, distance) ((lanes) >> (distance))
#endif

ALWAYS_INLINE Lanes lanes_of(Bits cells) {
    return (Lanes){0} | cells;
}

ALWAYS_INLINE bool lanes_any(Lanes lanes) {
#ifdef __AVX2__
    typedef long long Signed __attribute__((vector_size(32)));
    return !__builtin_ia32_ptestz256((Signed)lanes, (Signed)lanes);
#else
    return (lanes[0] | lanes[1] | lanes[2] | lanes[3]) != 0;
#endif
}

// As isola_grow, but it may spill over the top of the board.
ALWAYS_INLINE Lanes flood_grow(const Isola *isola, Lanes cells) {
    cells |=
        LANES_UP(cells & isola->not_right_edge, 1) | LANES_DOWN(cells & isola->not_left_edge, 1);
    return cells | LANES_UP(cells, isola->base.columns) | LANES_DOWN(cells, isola->base.columns);
}

ALWAYS_INLINE Lanes flood_fill(const Isola *isola, Lanes free, Lanes region) {
    for (Lanes before = free; lanes_any(region ^ before);) {
        before = flood_grow(isola, region) & free;
        region = flood_grow(isola, before) & free;
    }
    return region;
}

// Grows each pawn's steps into the tiles that it reaches no later than the other.
ALWAYS_INLINE void flood_race(const Isola *isola, Lanes free, Lanes reached[2]) {
    Lanes open = free & ~(reached[0] | reached[1]), before;
    do {
        before = open;
        reached[0] |= flood_grow(isola, reached[0]) & open;
        reached[1] |= flood_grow(isola, reached[1]) & open;
        open &= ~(reached[0] | reached[1]);
    } while (lanes_any(open ^ before) && lanes_any(open));
}

// The tiles whose neighbours do not all touch each other in a chain. No other tile's removal can
// split a region.
ALWAYS_INLINE Lanes flood_bridges(const Isola *isola, Lanes tiles) {
    int columns = isola->base.columns;
    Lanes east = LANES_DOWN(tiles & isola->not_left_edge, 1), north = LANES_DOWN(tiles, columns);
    Lanes west = LANES_UP(tiles & isola->not_right_edge, 1), south = LANES_UP(tiles, columns);
    // Going round a cell, each chain begins after a side that has no tile.
    Lanes a = ~east & (LANES_DOWN(east, columns) | north);
    Lanes b = ~north & (LANES_DOWN(west, columns) | west);
    Lanes c = ~west & (LANES_UP(west, columns) | south);
    Lanes d = ~south & (LANES_UP(east, columns) | east);
    return tiles & ((a & b) | (c & d) | ((a | b) & (c | d)));
}
