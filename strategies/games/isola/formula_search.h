// Alpha-beta search of Isola for any formula, for .bits.c files.
//
// As in the proof search, a result comes with the tiles that it relies on, so a step is first tried
// with no removal, and only the removals that can change its result are tried after it.
#pragma once

#include "strategies/games/isola/formula_leaf.h"
#include "strategies/games/isola/mobility_proof.h"
#include "strategies/minimax/search.h"

// A value above the window's floor is one that the mover can reach, and it can still do so in any
// position as far from the root that lacks only tiles outside `floor_zone`. In the same way, a
// value below the window's ceiling is the most that the mover can reach, given the tiles of
// `ceiling_zone`.
typedef struct {
    double value;
    Bits floor_zone, ceiling_zone;
} ZonedValue;

typedef struct {
    Leaves leaves;
    int leaf_tiles; // so many can still be removed at any leaf
    const atomic_bool *stop;
    uint64_t nodes;
    struct {
        uint8_t step, removal;
    } killers[FIXED_DEPTH_MOST]; // by depth, the move that was best last
    struct {
        Bits steps, within_two;
        int most;
    } lost[2]; // by role, the last answer of leaf_most_lost
} FormulaSearch;

// Whether to try a step without its removal. The zones of an area bear just one missing tile.
ALWAYS_INLINE bool formula_may_probe(const FormulaSearch *search, int depth) {
    return search->leaf_tiles >= FEWEST_LEAF_TILES && (depth <= 2 || !search->leaves.has_area);
}

// For `me`, who has just moved, with `depth` plies left. The window lies within the values of a
// loss and a win. After a stop it means nothing.
ZonedValue VARIANT(formula_search)(FormulaSearch *search, Bits free, int me, int you, int depth,
                                   double low, double high);
// No move may win at once.
void VARIANT(formula_best_moves)(const LeafTables *tables, const Turn *turn, int depth,
                                 BestMoves *best);
