#include "strategies/games/isola/mobility_thresholds.h"

// Keeps the values in order, and each once.
static void add_level(Thresholds *thresholds, double value) {
    int place = thresholds->top;
    while (thresholds->values[place] > value)
        place--;
    if (thresholds->values[place] == value)
        return;
    memmove(&thresholds->values[place + 2], &thresholds->values[place + 1],
            (size_t)(thresholds->top++ - place) * sizeof value);
    thresholds->values[place + 1] = value;
}

// A leaf for whoever moved last: at an odd depth the searching player, and else the opponent.
// The other pawn has a step, or the game would be over.
static double last_worth(const LeafWorth *worth, int last, int other, bool odd) {
    return odd ? worth->of[last][other] : -worth->of[other][last];
}

// The searching player wants a level's value, and the opponent wants less. Each goes through the
// levels from the one that asks least of it, so the need only rises.
static void set_needs(Thresholds *thresholds, const LeafWorth *worth, int other, bool odd) {
    int need = 0;
    for (int i = 0; i < thresholds->top; i++) {
        int level = odd ? i + 1 : thresholds->top - i;
        double value = thresholds->values[level];
        while (need < GOAL_UNREACHABLE && !(odd ? last_worth(worth, need, other, odd) >= value
                                                : last_worth(worth, need, other, odd) > -value))
            need++;
        Goal *goal = &thresholds->goals[level][odd];
        goal->needs[GOAL_PADDING + other] = (uint8_t)need;
        if (need < GOAL_UNREACHABLE)
            goal->highest_need = (uint8_t)need;
    }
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

void VARIANT(mobility_thresholds_init)(Thresholds *thresholds, const LeafWorth *worth) {
    *thresholds = (Thresholds){.is_monotone = {is_monotone(worth, false), is_monotone(worth, true)},
                               .values = {-FIXED_DEPTH_WIN}};
    for (int a = 0; a <= MAX_STEPS; a++)
        for (int b = MAX_STEPS; b >= 0; b--)
            if (worth->of[a][b] > -FIXED_DEPTH_WIN && worth->of[a][b] < FIXED_DEPTH_WIN)
                add_level(thresholds, worth->of[a][b]);
    add_level(thresholds, FIXED_DEPTH_WIN);
    for (int other = 1; other <= MAX_STEPS; other++) {
        set_needs(thresholds, worth, other, false);
        set_needs(thresholds, worth, other, true);
    }
}
