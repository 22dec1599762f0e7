#include "strategies/games/isola/mobility_ending.h"

static Proof prove_leaf(const Prover *prover, Bits free, int me, int you) {
    const Bits *neighbours = prover->isola->neighbours;
    Bits mine = neighbours[me] & free, theirs = neighbours[you] & free;
    bool wins = bits_count(theirs) < prover->goal.needs[GOAL_PADDING + bits_count(mine)];
    return (Proof){wins ? mine : theirs, me, wins};
}

// Proves the last two plies, unless the winner might have no harmless tile to remove.
ALWAYS_INLINE bool prove_ending(Prover *prover, Bits free, int me, int you, Proof *proof) {
    Ending ending;
    ending_init(&ending, prover, free, me, you, 0);
    Bits zone = BITS_NONE;
    for (Bits steps = prover->isola->neighbours[me] & free; bits_any(steps);) {
        int killer = prover->killers[2].step;
        int step = bits_has(steps, killer) ? killer : bits_first(steps);
        steps ^= bits_cell(step);
        if (ending_step_wins(&ending, step, &zone)) {
            Bits exits = ending_exits(&ending, step);
            prover->killers[2].step = (uint8_t)step;
            *proof = (Proof){exits | bits_cell(step), step, true};
            return proof_has_spare(prover, bits_count(exits), 2);
        }
    }
    *proof = (Proof){zone};
    return proof_has_spare(prover, prover->goal.highest_need, 1) ||
           proof_has_spare(prover, bits_count(zone) - 1, 1);
}

// The win by a step and a removal outside `zone`, which is what the rest of the win relies on.
ALWAYS_INLINE Proof win_by(Prover *prover, Bits after, int step, int removal, Bits zone,
                           int depth) {
    prover->killers[depth].step = (uint8_t)step;
    prover->killers[depth].removal = (uint8_t)removal;
    if (!proof_has_spare(prover, bits_count(after & zone), depth))
        zone |= bits_cell(removal);
    return (Proof){zone | bits_cell(step), step, true};
}

// Whether any removal wins after the step.
ALWAYS_INLINE Proof prove_step(Prover *prover, Bits after, int step, int you, int depth) {
    const Isola *isola = prover->isola;
    Bits removals = after & isola->removable, spoilers;
    int killer = prover->killers[depth].removal;
    if (step == prover->killers[depth].step && bits_has(removals, killer)) {
        Bits rest = after ^ bits_cell(killer);
        Proof reply = VARIANT(mobility_prove)(prover, rest, you, step, depth - 1);
        if (!reply.wins)
            return win_by(prover, after, step, killer, reply.zone, depth);
    }
    Proof reply = VARIANT(mobility_probe)(prover, after, you, step, depth - 1, &spoilers);
    Bits zone = reply.zone;
    if (reply.wins)
        removals &= spoilers;
    else if (bits_any(removals & ~zone))
        return win_by(prover, after, step, bits_first(removals & ~zone), zone, depth);
    else if (!bits_any(removals))
        return win_by(prover, after, step, step, zone, depth);
    else
        zone = isola->board; // if this loses, it is only for having to remove a tile
    Bits sight = proof_sight(isola, after, you, step, depth - 1);
    while (bits_any(removals)) {
        int removal = bits_has(removals, killer)       ? killer
                      : bits_has(removals, reply.step) ? reply.step
                                                       : bits_first(removals);
        removals ^= bits_cell(removal);
        reply = VARIANT(mobility_prove)(prover, after ^ bits_cell(removal), you, step, depth - 1);
        if (!reply.wins)
            return win_by(prover, after, step, removal, reply.zone, depth);
        zone |= reply.zone;
        if (!bits_has(sight, removal))
            removals &= reply.zone;
    }
    return (Proof){zone};
}

// Out of line, so that the far more frequent endings do not pay for its registers.
static __attribute__((noinline)) Proof prove_moves(Prover *prover, Bits free, int me, int you,
                                                   int depth) {
    Bits zone = BITS_NONE;
    if (atomic_load_explicit(prover->stop, memory_order_relaxed))
        return (Proof){zone};
    for (Bits steps = prover->isola->neighbours[me] & free; bits_any(steps);) {
        int killer = prover->killers[depth].step;
        int step = bits_has(steps, killer) ? killer : roomiest_step(prover->isola, free, steps);
        steps ^= bits_cell(step);
        Proof proof = prove_step(prover, free ^ bits_cell(me) ^ bits_cell(step), step, you, depth);
        if (proof.wins)
            return proof;
        zone |= proof.zone;
    }
    return (Proof){zone};
}

Proof VARIANT(mobility_prove)(Prover *prover, Bits free, int me, int you, int depth) {
    prover->nodes++;
    Proof proof;
    if (depth == 2 && prove_ending(prover, free, me, you, &proof))
        return proof;
    return depth == 0 ? prove_leaf(prover, free, me, you)
                      : prove_moves(prover, free, me, you, depth);
}

// A step that wins the ending with an exit to spare is spoiled only by the removal of its own tile,
// and two such steps by nothing.
ALWAYS_INLINE Proof prove_safe_ending(Prover *prover, Bits free, int me, int you, Bits *spoilers) {
    Ending ending;
    ending_init(&ending, prover, free, me, you, 1);
    Proof proof = {BITS_NONE};
    Bits unused = BITS_NONE;
    *spoilers = free;
    for (Bits steps = prover->isola->neighbours[me] & free; bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits exits = ending_exits(&ending, step);
        if (ending_step_wins(&ending, step, &unused) &&
            proof_has_spare(prover, bits_count(exits), 2)) {
            proof = (Proof){proof.zone | exits | bits_cell(step), step, true};
            *spoilers &= bits_cell(step);
            if (!bits_any(*spoilers))
                break;
        }
    }
    return proof;
}

Proof VARIANT(mobility_probe)(Prover *prover, Bits free, int me, int you, int depth,
                              Bits *spoilers) {
    if (prover->leaf_tiles < FEWEST_LEAF_TILES && bits_any(free & prover->isola->removable)) {
        *spoilers = prover->isola->board;
        return (Proof){*spoilers, me, true};
    }
    if (depth == 2) {
        Proof proof = prove_safe_ending(prover, free, me, you, spoilers);
        prover->nodes += proof.wins;
        if (proof.wins)
            return proof;
    }
    Proof proof = VARIANT(mobility_prove)(prover, free, me, you, depth);
    *spoilers = proof.zone;
    return proof;
}
