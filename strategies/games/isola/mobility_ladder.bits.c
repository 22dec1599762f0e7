#include "strategies/games/isola/mobility_ladder.h"

// The lowest value of a leaf that is above `floor`; a win if there is none.
static double next_value(const LeafWorth *worth, double floor) {
    double next = FIXED_DEPTH_WIN;
    for (int a = 0; a <= MAX_STEPS; a++)
        for (int b = 0; b <= MAX_STEPS; b++)
            if (worth->of[a][b] > floor && worth->of[a][b] < next)
                next = worth->of[a][b];
    return next;
}

// A leaf for whoever moved last: at an odd depth the searching player, and else the opponent.
// The other pawn has a step, or the game would be over.
static double last_worth(const LeafWorth *worth, int last, int other, bool odd) {
    return odd ? worth->of[last][other] : -worth->of[other][last];
}

// The searching player wants `value`, and the opponent wants less.
static Goal goal_for(const LeafWorth *worth, double value, bool odd) {
    Goal goal = {{0}};
    for (int other = 1; other <= MAX_STEPS; other++) {
        uint8_t *need = &goal.needs[GOAL_PADDING + other];
        *need = GOAL_UNREACHABLE;
        for (int last = MAX_STEPS; last >= 0; last--) {
            double leaf = last_worth(worth, last, other, odd);
            if (odd ? leaf >= value : leaf > -value)
                goal.highest_need = *need = (uint8_t)last;
        }
    }
    return goal;
}

static bool is_monotone(const LeafWorth *worth, bool odd) {
    for (int other = 1; other <= MAX_STEPS; other++)
        for (int last = 0; last <= MAX_STEPS; last++) {
            double leaf = last_worth(worth, last, other, odd);
            if ((last > 0 && leaf < last_worth(worth, last - 1, other, odd)) ||
                (other > 1 && leaf > last_worth(worth, last, other - 1, odd)))
                return false;
        }
    return true;
}

void VARIANT(mobility_ladder_init)(Ladder *ladder, const LeafWorth *worth) {
    *ladder = (Ladder){.is_monotone = {is_monotone(worth, false), is_monotone(worth, true)},
                       .values = {-FIXED_DEPTH_WIN}};
    for (double value = -FIXED_DEPTH_WIN; value < FIXED_DEPTH_WIN;) {
        value = next_value(worth, value);
        ladder->values[++ladder->top] = value;
        for (int odd = 0; odd < 2; odd++)
            ladder->goals[ladder->top][odd] = goal_for(worth, value, odd);
    }
}
