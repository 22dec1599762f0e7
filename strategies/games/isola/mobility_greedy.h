// The mobility player's look at one ply, in closed form. For .bits.c files.
#pragma once

#include <limits.h>

#include "strategies/games/isola/move_set.h"

// Sets the moves that leave the opponent without a step, and says whether there are any.
ALWAYS_INLINE bool greedy_wins(const Isola *isola, const IsolaState *state, MoveSet *wins) {
    Bits vacated = state->free | bits_cell(state->pawns[state->turn]);
    Bits exits = isola->neighbours[state->pawns[!state->turn]] & vacated;
    if (bits_count(exits) > 2) // the step takes one and the removal another
        return false;
    wins->step_count = 0;
    for (Bits steps = isola_steps(isola, state, state->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits left = exits & ~bits_cell(step);
        if (!bits_any(left))
            move_set_add(wins, step, move_set_removals(isola, state, step));
        else if (bits_count(left) == 1 && bits_any(left & isola->removable))
            move_set_add(wins, step, left);
    }
    return wins->step_count > 0;
}

// A removal is of one of four kinds: next to the opponent, to neither pawn, to both, or to the
// mover. Returns what the best of `removals` adds to the value, and narrows them to those.
ALWAYS_INLINE int greedy_removals(Bits mine, Bits theirs, int own, int opp, Bits *removals) {
    const Bits kinds[] = {theirs & ~mine, ~(theirs | mine), theirs & mine, mine & ~theirs};
    const int gains[] = {opp, 0, opp - own, -own};
    int best = INT_MIN;
    Bits chosen = BITS_NONE;
#pragma GCC unroll 4
    for (int kind = 0; kind < 4; kind++) {
        Bits tiles = kinds[kind] & *removals;
        if (bits_any(tiles) && gains[kind] >= best) {
            chosen = gains[kind] > best ? tiles : chosen | tiles;
            best = gains[kind];
        }
    }
    *removals = chosen;
    return best;
}

// Sets all the moves of the highest own * a - opp * b, and returns that. No move may win at once.
ALWAYS_INLINE int greedy_best(const Isola *isola, const IsolaState *state, int own, int opp,
                              MoveSet *best) {
    Bits vacated = state->free | bits_cell(state->pawns[state->turn]);
    Bits exits = isola->neighbours[state->pawns[!state->turn]] & vacated;
    int best_value = INT_MIN, count = 0;
    for (Bits steps = isola_steps(isola, state, state->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits mine = isola->neighbours[step] & vacated, theirs = exits & ~bits_cell(step);
        Bits removals = theirs & ~mine & isola->removable;
        int value = own * bits_count(mine) - opp * bits_count(theirs);
        if (own > 0 && opp > 0 && bits_any(removals)) { // the usual case: the first kind is best
            value += opp;
        } else {
            removals = isola_removals(isola, state, step);
            if (bits_any(removals))
                value += greedy_removals(mine, theirs, own, opp, &removals);
            else
                removals = bits_cell(step);
        }
        // Without branches, since nothing predicts which step is best.
        count &= -(value <= best_value);
        best->steps[count] = (uint8_t)step;
        best->removals[count] = removals;
        count += value >= best_value;
        best_value = value > best_value ? value : best_value;
    }
    best->step_count = count;
    return best_value;
}
