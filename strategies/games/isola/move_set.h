// A set of Isola moves from one position, for .bits.c files.
#pragma once

#include "engine/games/isola/board.h"

enum { MAX_STEPS = 8 };

typedef struct {
    int step_count;
    uint8_t steps[MAX_STEPS];
    Bits removals[MAX_STEPS]; // holds the step's own cell for a step with no tile to remove
} MoveSet;

// The one of `steps` that has the most free tiles around it.
ALWAYS_INLINE int roomiest_step(const Isola *isola, Bits free, Bits steps) {
    int best = 0;
    while (bits_any(steps)) {
        int step = bits_pop(&steps), key = bits_count(isola->neighbours[step] & free) << 8 | step;
        best = key > best ? key : best;
    }
    return best & 0xff;
}

// What may follow a step in a MoveSet.
ALWAYS_INLINE Bits move_set_removals(const Isola *isola, const IsolaState *state, int step) {
    Bits removals = isola_removals(isola, state, step);
    return bits_any(removals) ? removals : bits_cell(step);
}

ALWAYS_INLINE void move_set_add(MoveSet *set, int step, Bits removals) {
    set->steps[set->step_count] = (uint8_t)step;
    set->removals[set->step_count++] = removals;
}

ALWAYS_INLINE void move_set_fill(MoveSet *set, const Isola *isola, const IsolaState *state) {
    set->step_count = 0;
    for (Bits steps = isola_steps(isola, state, state->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        move_set_add(set, step, move_set_removals(isola, state, step));
    }
}

// Picks a move uniformly. Returns the index of its step, or -1 if the set is empty.
ALWAYS_INLINE int move_set_draw(const MoveSet *set, Rng *rng, int *removal) {
    int total = 0, index = 0;
    for (int i = 0; i < set->step_count; i++)
        total += bits_count(set->removals[i]);
    if (total == 0)
        return -1;
    int rank = rng_below(rng, total);
    while (rank >= bits_count(set->removals[index]))
        rank -= bits_count(set->removals[index++]);
    *removal = bits_select(set->removals[index], rank);
    return index;
}

ALWAYS_INLINE int move_set_list(const MoveSet *set, Move moves[MAX_MOVES]) {
    int count = 0;
    for (int i = 0; i < set->step_count; i++)
        for (Bits rest = set->removals[i]; bits_any(rest);)
            moves[count++] = isola_move(set->steps[i], bits_pop(&rest));
    return count;
}
