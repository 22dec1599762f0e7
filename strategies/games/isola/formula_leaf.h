// A formula at the leaves of an Isola search, for .bits.c files. Here a value is for the pawn that
// moved last, and the terms are named after their role: that pawn's, or the next one's to move.
#pragma once

#include <stdlib.h>

#include "engine/games/isola/board.h"
#include "strategies/formula/evaluation.h"

enum { LAST, NEXT };
// The terms that count the tiles of a set, which a removal can only shrink.
enum { LAST_STEPS, NEXT_STEPS, LAST_TWO, NEXT_TWO, SHARED, COUNTS };
enum { MOST_PLACE_TERMS = 4 };

// The terms that depend on one pawn's cell alone.
typedef struct {
    int count;
    int slots[MOST_PLACE_TERMS];
    double values[BITS_CELLS][MOST_PLACE_TERMS];
} PlaceTerms;

typedef struct {
    const Isola *isola;
    const Evaluation *evaluation;
    Program *program;
    double sign; // 1 if the searching player moves last
    int count_slots[COUNTS], distance_slot;
    // All cells if a smaller count can raise the value, or can lower it; or else none.
    Bits helps[COUNTS], harms[COUNTS];
    bool counts_two[2];
    bool is_monotone; // no count can do both, and there are no floods
    const PlaceTerms *places[2];
    const UsedTerm *floods[MAX_TERMS]; // the terms that any tile can change
    int flood_count;
} Leaves;

// The leaves for an even depth and for an odd one.
typedef struct {
    Leaves by_parity[2];
    PlaceTerms places[2]; // the searching player's, and the opponent's
    int ply_slot;
} LeafTables;

bool VARIANT(leaf_tables_init)(LeafTables *tables, const Evaluation *evaluation, Error *error);
void VARIANT(leaf_set_floods)(const Leaves *leaves, Bits free, int last, int next);

typedef struct {
    Bits sets[COUNTS];
} Counted;

ALWAYS_INLINE Counted leaf_count(const Leaves *leaves, Bits free, int last, int next) {
    const Isola *isola = leaves->isola;
    Bits mine = isola->neighbours[last] & free, theirs = isola->neighbours[next] & free;
    return (Counted){
        {mine, theirs, leaves->counts_two[LAST] ? isola_grow(isola, mine) & free : BITS_NONE,
         leaves->counts_two[NEXT] ? isola_grow(isola, theirs) & free : BITS_NONE, mine & theirs}};
}

// The tiles whose loss can move the value the way of `masks`: Leaves.helps or Leaves.harms.
ALWAYS_INLINE Bits leaf_zone(const Leaves *leaves, const Counted *counted, const Bits *masks) {
    Bits zone = leaves->flood_count ? leaves->isola->board : BITS_NONE;
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++)
        zone |= counted->sets[i] & masks[i];
    return zone;
}

ALWAYS_INLINE void leaf_place(const Leaves *leaves, int role, int cell) {
    const PlaceTerms *place = leaves->places[role];
    for (int i = 0; i < place->count; i++)
        leaves->program->slots[place->slots[i]] = place->values[cell][i];
}

// After leaf_place for the next pawn.
ALWAYS_INLINE void leaf_place_last(const Leaves *leaves, int last, int next) {
    leaf_place(leaves, LAST, last);
    if (leaves->distance_slot == SLOT_UNUSED)
        return;
    int columns = leaves->isola->base.columns;
    int across = abs(last % columns - next % columns), up = abs(last / columns - next / columns);
    leaves->program->slots[leaves->distance_slot] = across > up ? across : up;
}

// With the pawns placed, and each count less its entry in `losses`.
ALWAYS_INLINE double leaf_value(const Leaves *leaves, const Counted *counted, const int *losses) {
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++)
        leaves->program->slots[leaves->count_slots[i]] = bits_count(counted->sets[i]) - losses[i];
    return leaves->sign * program_run(leaves->program);
}

// The most tiles within two steps that a pawn can lose by one removal: a step, and those that can
// be reached through that step alone.
ALWAYS_INLINE int leaf_most_lost(const Isola *isola, Bits steps, Bits within_two) {
    Bits once = BITS_NONE, twice = steps;
    for (Bits rest = steps; bits_any(rest);) {
        Bits near = isola->neighbours[bits_pop(&rest)];
        twice |= once & near;
        once |= near;
    }
    int most = 0;
    for (Bits rest = steps; bits_any(rest);) {
        int lost = bits_count(isola->neighbours[bits_pop(&rest)] & within_two & ~twice);
        most = lost > most ? lost : most;
    }
    return most + 1;
}
