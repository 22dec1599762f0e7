// A formula at the leaves of an Isola search, for .bits.c files. Here a value is for the pawn that
// moved last, and the terms are named after their role: that pawn's, or the next one's to move.
#pragma once

#include "strategies/formula/evaluation.h"
#include "strategies/games/isola/floods.h"

enum { LAST, NEXT };
// The terms that count the tiles of a set, which a removal can only shrink.
enum { LAST_STEPS, NEXT_STEPS, LAST_TWO, NEXT_TWO, SHARED, COUNTS };
// The terms that take a flood fill, which a removal can move either way.
enum { AREA = COUNTS + 1, TERRITORY = AREA + 2, MEASURES = TERRITORY + 2 };
enum { MOST_PLACE_TERMS = 5 };

// The terms that depend on one pawn's cell alone.
typedef struct {
    int count;
    int slots[MOST_PLACE_TERMS];
    double values[BITS_CELLS][MOST_PLACE_TERMS];
} PlaceTerms;

// What a formula needs beyond steps and places. The search has a copy for each combination.
enum { NEEDS_COUNTS = 1, NEEDS_FLOODS = 2 };

// A leaf as a formula sees it, a byte for each thing. It is never 0, as the next pawn has a step.
typedef struct {
    uint64_t counts; // and after them the pawns' cells and the ply
    uint32_t floods;
} LeafKey;

enum { KEY_LAST = 8 * COUNTS, KEY_NEXT = KEY_LAST + 8, KEY_PLY = KEY_NEXT + 8, MEMO_BITS = 12 };

typedef struct {
    LeafKey key;
    double value;
} KnownLeaf;

typedef struct {
    const Isola *isola;
    Program *program;
    int needs;
    double sign; // 1 if the searching player moves last
    int count_slots[MEASURES], distance_slot;
    // All cells if a smaller count can raise the value, or can lower it; or else none.
    Bits helps[MEASURES], harms[MEASURES];
    bool counts_two[2], has_area, has_territory;
    bool is_monotone; // no count can do both
    const PlaceTerms *places[2];
    KnownLeaf *memo;
    uint64_t key_mask; // the parts that the formula uses
    // These two belong to one search.
    uint64_t ply_key;
    int free_count; // at a leaf, if steps are tried without their removals; or else all cells
} Leaves;

// The leaves for an even depth and for an odd one.
typedef struct {
    Leaves by_parity[2];
    PlaceTerms places[2]; // the searching player's, and the opponent's
    int ply_slot;
    KnownLeaf memos[2][1 << MEMO_BITS];
} LeafTables;

bool VARIANT(leaf_tables_init)(LeafTables *tables, const Evaluation *evaluation, Error *error);
// Runs the formula, with the ply in its slot.
double VARIANT(leaf_work_out)(const Leaves *leaves, LeafKey key);

// The floods of a leaf in each lane: LeafKey.floods, and their part in the zones of Counted.
typedef struct {
    uint32_t counts[LANES];
    Lanes helpful, harmful;
    Bits areas[2], singular; // of the first lane, as in Counted
} Floods;

void VARIANT(leaf_flood)(const Leaves *leaves, Lanes free, int last, int next, Floods *floods);

typedef struct {
    Bits sets[COUNTS];
    // The tiles whose loss can raise the value, or can lower it. With an area in the formula, this
    // holds for the loss of one tile only.
    Bits helpful, harmful;
    // Removals do the same if they lie in the same sets and areas, unless they are singular.
    Bits areas[2], singular;
    LeafKey key;
} Counted;

// `floods` is read only if they are needed.
ALWAYS_INLINE Counted leaf_count(const Leaves *leaves, int needs, Bits free, int last, int next,
                                 const Floods *floods, int lane) {
    const Isola *isola = leaves->isola;
    Bits mine = isola->neighbours[last] & free, theirs = isola->neighbours[next] & free;
    // Taking the next pawn's last step wins, whatever the formula.
    Counted counted = {
        {mine, theirs}, theirs, .key = {(uint64_t)last << KEY_LAST | (uint64_t)next << KEY_NEXT}};
    if (needs & NEEDS_COUNTS) {
        for (int role = LAST; role <= NEXT; role++)
            if (leaves->counts_two[role]) {
                counted.sets[LAST_TWO + role] = isola_grow(isola, counted.sets[role]) & free;
                counted.singular |= counted.sets[role];
            }
        counted.sets[SHARED] = mine & theirs;
    }
    if (needs & NEEDS_FLOODS) {
        counted.key.floods = floods->counts[lane];
        counted.helpful |= LANE(floods->helpful, lane);
        counted.harmful = LANE(floods->harmful, lane);
        counted.areas[LAST] = floods->areas[LAST];
        counted.areas[NEXT] = floods->areas[NEXT];
        counted.singular |= floods->singular;
    }
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++) {
        counted.key.counts |= (uint64_t)bits_count(counted.sets[i]) << 8 * i;
        counted.helpful |= counted.sets[i] & leaves->helps[i];
        counted.harmful |= counted.sets[i] & leaves->harms[i];
    }
    return counted;
}

ALWAYS_INLINE double leaf_value(const Leaves *leaves, int needs, LeafKey key) {
    key.counts = (key.counts & leaves->key_mask) | leaves->ply_key;
    uint64_t hash = (key.counts + key.floods * UINT64_C(0x2545f491)) * UINT64_C(0x9e3779b97f4a7c15);
    KnownLeaf *known = &leaves->memo[hash >> (64 - MEMO_BITS)];
    if (__builtin_expect(known->key.counts != key.counts ||
                             (needs & NEEDS_FLOODS && known->key.floods != key.floods),
                         false))
        *known = (KnownLeaf){key, VARIANT(leaf_work_out)(leaves, key)};
    return known->value;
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
