#include "strategies/isola/mobility_proof.h"

// Whether enough tiles lie outside a zone that its owner always finds a harmless one to remove,
// until `depth` plies are left.
ALWAYS_INLINE bool has_spares(const Prover *prover, Bits free, Bits zone, int depth) {
    return bits_count(free & prover->isola->removable & ~zone) >= prover->depth - depth;
}

// In the next three functions a removal is optional; has_spares says when that changes nothing.

// By how many of its steps the last mover beats its goal, after its best removal.
ALWAYS_INLINE int last_margin(const Prover *prover, Bits mine, Bits theirs) {
    const uint8_t *needs = &prover->goal.needs[bits_count(theirs)];
    Bits targets = theirs & prover->isola->removable;
    int need = needs[-bits_any(targets)];
    need += !bits_any(targets & ~mine) & (need < needs[0]); // the removal costs it a step too
    return bits_count(mine) - need;
}

// The tiles that the last mover's winning step relies on, or none if it has no such step.
ALWAYS_INLINE Bits last_ply(const Prover *prover, Bits free, int me, int you) {
    const Bits *neighbours = prover->isola->neighbours;
    Bits vacated = free | bits_cell(me), exits = neighbours[you] & vacated;
    for (Bits steps = neighbours[me] & free; bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits mine = neighbours[step] & vacated;
        if (last_margin(prover, mine, exits & ~bits_cell(step)) >= 0)
            return mine | bits_cell(step);
    }
    return BITS_NONE;
}

// A removal must spoil every reply that would win. It does that only by taking the reply's tile, or
// a tile next to it where the reply has no step to spare.
ALWAYS_INLINE Proof last_two_plies(const Prover *prover, Bits free, int me, int you) {
    const Bits *neighbours = prover->isola->neighbours;
    Bits zone = BITS_NONE;
    for (Bits steps = neighbours[me] & free; bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits after = free ^ bits_cell(me) ^ bits_cell(step), vacated = after | bits_cell(you);
        Bits exits = neighbours[step] & vacated, spoilers = after & prover->isola->removable;
        bool threatened = false;
        for (Bits replies = neighbours[you] & after; bits_any(replies);) {
            int reply = bits_pop(&replies);
            Bits theirs = neighbours[reply] & vacated;
            int margin = last_margin(prover, theirs, exits & ~bits_cell(reply));
            if (margin < 0)
                continue;
            threatened = true;
            zone |= theirs | bits_cell(reply);
            spoilers &= (margin == 0 ? theirs : BITS_NONE) | bits_cell(reply);
            if (!bits_any(spoilers))
                break;
        }
        while (threatened && bits_any(spoilers)) {
            Bits answer = last_ply(prover, after ^ bits_cell(bits_pop(&spoilers)), you, step);
            threatened = bits_any(answer);
            zone |= answer;
        }
        if (!threatened)
            return (Proof){exits | bits_cell(step), step, true};
    }
    return (Proof){zone};
}

static Proof leaf(const Prover *prover, Bits free, int me, int you) {
    Bits mine = prover->isola->neighbours[me] & free,
         theirs = prover->isola->neighbours[you] & free;
    bool wins = bits_count(theirs) < prover->goal.needs[bits_count(mine)];
    return (Proof){wins ? mine : theirs, me, wins};
}

// The win by a step and a removal outside `zone`, which is what the rest of the win relies on.
ALWAYS_INLINE Proof win(const Prover *prover, Bits after, Bits zone, int step, int removal,
                        int depth) {
    if (!has_spares(prover, after, zone, depth - 1))
        zone |= bits_cell(removal);
    return (Proof){zone | bits_cell(step), step, true};
}

// Whether any removal wins after the step.
ALWAYS_INLINE Proof prove_step(Prover *prover, Bits after, int step, int you, int depth) {
    const Isola *isola = prover->isola;
    Bits removals = after & isola->removable;
    Proof reply = VARIANT(mobility_prove)(prover, after, you, step, depth - 1);
    Bits zone = reply.zone;
    if (reply.wins)
        removals &= zone;
    else if (bits_any(removals & ~zone))
        return win(prover, after, zone, step, bits_first(removals & ~zone), depth);
    else if (!bits_any(removals))
        return win(prover, after, zone, step, step, depth);
    else
        zone = isola->board; // if this loses, it is only for having to remove a tile
    Bits sight = proof_sight(isola, after | bits_cell(you), step, depth - 1);
    while (bits_any(removals)) {
        int removal = bits_has(removals, reply.step) ? reply.step : bits_first(removals);
        removals ^= bits_cell(removal);
        reply = VARIANT(mobility_prove)(prover, after ^ bits_cell(removal), you, step, depth - 1);
        if (!reply.wins)
            return win(prover, after, reply.zone, step, removal, depth);
        zone |= reply.zone;
        if (!bits_has(sight, removal)) // the reply wins with that tile back in place, too
            removals &= reply.zone;
    }
    return (Proof){zone};
}

ALWAYS_INLINE int roomiest(const Isola *isola, Bits free, Bits steps) {
    int best = 0;
    while (bits_any(steps)) {
        int step = bits_pop(&steps), key = bits_count(isola->neighbours[step] & free) << 8 | step;
        best = key > best ? key : best;
    }
    return best & 0xff;
}

Proof VARIANT(mobility_prove)(Prover *prover, Bits free, int me, int you, int depth) {
    prover->nodes++;
    if (depth == 2) {
        Proof proof = last_two_plies(prover, free, me, you);
        if (has_spares(prover, free, proof.zone, -1))
            return proof;
    }
    if (depth == 0)
        return leaf(prover, free, me, you);
    Bits zone = BITS_NONE;
    if (atomic_load_explicit(prover->stop, memory_order_relaxed))
        return (Proof){zone};
    for (Bits steps = prover->isola->neighbours[me] & free; bits_any(steps);) {
        int step = roomiest(prover->isola, free, steps);
        steps ^= bits_cell(step);
        Proof proof = prove_step(prover, free ^ bits_cell(me) ^ bits_cell(step), step, you, depth);
        if (proof.wins)
            return proof;
        zone |= proof.zone;
    }
    return (Proof){zone};
}
