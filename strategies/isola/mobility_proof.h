// The mobility search as a yes-or-no question: does the side to move reach its goal? For .bits.c
// files.
//
// An answer comes with a zone: the tiles that the winner's play relies on. So a step is first tried
// with no removal at all. If that loses, only a removal inside the zone can change it; if it wins,
// any removal outside the zone wins too.
#pragma once

#include <stdatomic.h>

#include "strategies/isola/move_set.h"

enum { GOAL_UNREACHABLE = 16 };

// Whoever moves last before a leaf wins it with at least needs[n] steps to the other pawn's n.
// The needs never fall as n grows, and needs[0] is 0.
typedef struct {
    uint8_t needs[MAX_STEPS + 1];
} Goal;

typedef struct {
    const Isola *isola;
    Goal goal;
    int depth; // of the root
    const atomic_bool *stop;
    uint64_t nodes;
} Prover;

typedef struct {
    Bits zone;
    int step; // the winning one, if the side to move wins
    bool wins;
} Proof;

// Who wins with `depth` plies left and `me` to move. The answer stands with any tiles outside the
// zone taken away, up to one for each ply since the root. Unless the zone is the whole board, it
// also stands if the loser may leave out removals. After a stop it means nothing.
Proof VARIANT(mobility_prove)(Prover *prover, Bits free, int me, int you, int depth);

// The cells whose tiles the pawn can step on or count, if the other pawn has the first of `depth`
// plies. `tiles` has those under the pawns too.
ALWAYS_INLINE Bits proof_sight(const Isola *isola, Bits tiles, int pawn, int depth) {
    Bits sight = isola->neighbours[pawn];
    for (; depth >= 2; depth -= 2)
        sight |= isola_grow(isola, sight & tiles);
    return sight;
}
