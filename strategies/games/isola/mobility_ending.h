// The mobility search's last two plies, without a loop over removals. For .bits.c files.
// Here a player may leave out the removal; the caller checks that this changes nothing.
#pragma once

#include "strategies/games/isola/mobility_proof.h"

typedef struct {
    const Isola *isola;
    const uint8_t *needs; // by the other pawn's steps
    Bits free;
    int me, you;
    Bits roomy[GOAL_UNREACHABLE + 2]; // the cells with at least so many tiles around them
} Ending;

// Counts the tiles around all cells at once, one bit of the count in each set.
ALWAYS_INLINE void ending_count_tiles(const Isola *isola, Bits tiles, Bits *roomy) {
    int columns = isola->base.columns;
    Bits left = bits_up(tiles & isola->not_right_edge, 1);
    Bits right = bits_down(tiles & isola->not_left_edge, 1);
    Bits beside_1 = left ^ right, beside_2 = left & right;
    Bits row_1 = beside_1 ^ tiles, row_2 = beside_2 | (beside_1 & tiles);
    Bits below_1 = bits_up(row_1, columns), above_1 = bits_down(row_1, columns);
    Bits below_2 = bits_up(row_2, columns), above_2 = bits_down(row_2, columns);
    Bits odd = below_1 ^ above_1 ^ beside_1;
    Bits carry = (below_1 & above_1) | ((below_1 ^ above_1) & beside_1);
    Bits outer_2 = below_2 | above_2, outer_4 = below_2 & above_2;
    Bits inner_2 = beside_2 | carry, inner_4 = beside_2 & carry;
    roomy[0] = isola->board;
    roomy[2] = outer_2 | inner_2;
    roomy[4] = outer_4 | inner_4 | (outer_2 & inner_2);
    roomy[6] = (outer_4 & inner_2) | (outer_2 & inner_4);
    roomy[8] = outer_4 & inner_4;
    roomy[9] = roomy[10] = BITS_NONE;
#pragma GCC unroll 4
    for (int count = 1; count < MAX_STEPS; count += 2)
        roomy[count] = roomy[count + 1] | (roomy[count - 1] & odd);
}

// `me` is to move, and plays as if it had `handicap` steps fewer at the leaf: 0 or 1.
ALWAYS_INLINE void ending_init(Ending *ending, const Prover *prover, Bits free, int me, int you,
                               int handicap) {
    ending->isola = prover->isola;
    ending->needs = &prover->goal.needs[GOAL_PADDING - handicap];
    ending->free = free;
    ending->me = me;
    ending->you = you;
    ending_count_tiles(prover->isola, free | bits_cell(me) | bits_cell(you), ending->roomy);
}

// The steps that `me` would have at the leaf after `step`, if `you` took none of them away.
ALWAYS_INLINE Bits ending_exits(const Ending *ending, int step) {
    return ending->isola->neighbours[step] &
           (ending->free | bits_cell(ending->me) | bits_cell(ending->you));
}

// How many steps the last mover has above its need, after its best removal.
ALWAYS_INLINE int ending_margin(const Ending *ending, Bits last_steps, Bits other_steps) {
    const uint8_t *needs = &ending->needs[bits_count(other_steps)];
    Bits targets = other_steps & ending->isola->removable;
    int need = needs[-bits_any(targets)];
    need += !bits_any(targets & ~last_steps) & (need < needs[0]); // it loses that tile itself
    return bits_count(last_steps) - need;
}

// The tiles that a winning one of the `replies` relies on; none if no reply wins.
ALWAYS_INLINE Bits ending_answer(const Ending *ending, Bits replies, Bits tiles, Bits exits) {
    while (bits_any(replies)) {
        int reply = bits_pop(&replies);
        Bits theirs = ending->isola->neighbours[reply] & tiles;
        if (ending_margin(ending, theirs, exits & ~bits_cell(reply)) >= 0)
            return theirs | bits_cell(reply);
    }
    return BITS_NONE;
}

// Whether the step wins; if not, adds the tiles that the replies rely on to `zone`.
// The removal must spoil every reply that would win. It does that only by taking the reply's tile,
// or a tile next to it if the reply has no step to spare.
ALWAYS_INLINE bool ending_step_wins(const Ending *ending, int step, Bits *zone) {
    const Isola *isola = ending->isola;
    Bits after = ending->free ^ bits_cell(ending->me) ^ bits_cell(step);
    Bits tiles = after | bits_cell(ending->you), exits = ending_exits(ending, step);
    Bits replies = isola->neighbours[ending->you] & after;
    // A reply onto one of the exits costs each pawn a step.
    const uint8_t *needs = &ending->needs[bits_count(exits)];
    Bits threats =
        replies & ((ending->roomy[needs[-1]] & ~exits) | (ending->roomy[needs[-2] + 1] & exits));
    Bits spoilers = after & isola->removable, used = BITS_NONE;
    while (bits_any(threats)) {
        int reply = bits_pop(&threats);
        Bits theirs = isola->neighbours[reply] & tiles;
        int margin = ending_margin(ending, theirs, exits & ~bits_cell(reply));
        if (margin < 0)
            continue;
        used |= theirs | bits_cell(reply);
        spoilers &= (margin == 0 ? theirs : BITS_NONE) | bits_cell(reply);
        if (!bits_any(spoilers))
            break;
    }
    if (!bits_any(used) || bits_any(spoilers & ~exits))
        return true;
    while (bits_any(spoilers)) { // these cost the mover an exit, which may let another reply win
        Bits kept = ~bits_cell(bits_pop(&spoilers));
        Bits answer = ending_answer(ending, replies & kept, tiles & kept, exits & kept);
        if (!bits_any(answer))
            return true;
        used |= answer;
    }
    *zone |= used;
    return false;
}
