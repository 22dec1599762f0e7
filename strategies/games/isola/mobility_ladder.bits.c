#include "strategies/games/isola/mobility_ladder.h"

#include <limits.h>

// The lowest value of a leaf that is above `floor`; INT_MAX, a win, if there is none.
static int next_value(const Ladder *ladder, int floor) {
    int next = INT_MAX;
    for (int a = 0; a <= MAX_STEPS; a++)
        for (int b = 0; b <= MAX_STEPS; b++) {
            int value = ladder->own * a - ladder->opp * b;
            if (value > floor && value < next)
                next = value;
        }
    return next;
}

// At an odd depth the searching player moves last and wants `value`; at an even depth the opponent
// moves last and wants less.
static Goal goal_for(const Ladder *ladder, int value, bool odd) {
    Goal goal = {{0}};
    for (int other = 1; other <= MAX_STEPS; other++) {
        uint8_t *need = &goal.needs[GOAL_PADDING + other];
        *need = GOAL_UNREACHABLE;
        for (int last = MAX_STEPS; last >= 0; last--)
            if (odd ? ladder->own * last - ladder->opp * other >= value
                    : ladder->own * other - ladder->opp * last < value)
                goal.highest_need = *need = (uint8_t)last;
    }
    return goal;
}

void VARIANT(mobility_ladder_init)(Ladder *ladder, int own, int opp) {
    *ladder = (Ladder){.own = own, .opp = opp, .values = {INT_MIN}};
    for (int value = INT_MIN; value < INT_MAX;) {
        value = next_value(ladder, value);
        ladder->values[++ladder->top] = value;
        for (int odd = 0; odd < 2; odd++)
            ladder->goals[ladder->top][odd] = goal_for(ladder, value, odd);
    }
}
