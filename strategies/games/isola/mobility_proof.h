// The mobility search as a yes-or-no question: does the side to move reach its goal? For .bits.c
// files.
//
// An answer comes with a zone: the tiles that the winner's play relies on. So a step is first tried
// with no removal at all. If that loses, only a removal inside the zone can change it; if it wins,
// any removal outside the zone wins too.
#pragma once

#include "strategies/games/isola/move_set.h"
#include "strategies/minimax/search.h"

enum { GOAL_PADDING = 2, GOAL_UNREACHABLE = MAX_STEPS + 1 };

// Whoever moves last before a leaf wins it with at least needs[GOAL_PADDING + n] steps to the other
// pawn's n. The needs never fall as n grows, and are 0 up to n = 0.
typedef struct {
    uint8_t needs[GOAL_PADDING + MAX_STEPS + 1];
    uint8_t highest_need; // that can be met
} Goal;

typedef struct {
    const Isola *isola;
    Goal goal;
    int leaf_tiles; // so many can still be removed at any leaf
    const atomic_bool *stop;
    uint64_t nodes;
    struct {
        uint8_t step, removal;
    } killers[FIXED_DEPTH_MOST]; // by depth, the move that won last
} Prover;

typedef struct {
    Bits zone;
    int step; // the winning one, if the side to move wins
    bool wins;
} Proof;

// Who wins with `depth` plies left and `me` to move. The answer stands in any position as far from
// the root that lacks only tiles outside the zone. Unless the zone is the whole board, it also
// stands if the loser may leave out removals. After a stop it means nothing.
Proof VARIANT(mobility_prove)(Prover *prover, Bits free, int me, int you, int depth);
// The same after a step that still lacks its removal. Only one of `spoilers` can change the answer;
// where all tiles are spoilers, the answer may be just a guess.
Proof VARIANT(mobility_probe)(Prover *prover, Bits free, int me, int you, int depth,
                              Bits *spoilers);

// With fewer tiles left at the leaves, zones hold nearly all, and trying a step without its removal
// only prolongs the game.
enum { FEWEST_LEAF_TILES = 5 };

// For Prover.leaf_tiles.
ALWAYS_INLINE int proof_leaf_tiles(const Isola *isola, const IsolaState *root, int depth) {
    return bits_count(root->free) - bits_count(isola->board & ~isola->removable) - depth;
}

// Whether a winner who must keep `kept` tiles is sure to find another one to remove at `depth`.
ALWAYS_INLINE bool proof_has_spare(const Prover *prover, int kept, int depth) {
    return prover->leaf_tiles + depth > kept;
}

// The cells whose tiles `you` can step on or count, when `me` has the first of `depth` plies. A
// win over `you` stands when a tile outside them is put back.
ALWAYS_INLINE Bits proof_sight(const Isola *isola, Bits free, int me, int you, int depth) {
    Bits sight = isola->neighbours[you];
    for (; depth >= 2; depth -= 2)
        sight |= isola_grow(isola, sight & (free | bits_cell(me)));
    return sight;
}
