// Looks for a hill that a window cannot see, since it is far narrower or lies beyond a plateau. In
// each batch, some candidates try the most promising rung of a ladder. The rungs crowd
// geometrically toward 0 and the ends, since whoever gives a wide range does not know the scale.
#pragma once

#include "harness/tuning/window.h"

enum { MOST_RUNGS = 72 };

typedef struct {
    double position;
    double product, square; // the windows' sums for this probe
} Rung;

typedef struct {
    Rung rungs[MOST_RUNGS]; // in ascending order
    int count;
} Scout;

void scout_begin(Scout *scout, const TunedRange *range);
void scout_observe(Scout *scout, const Window *scored);
// Gives `next` a probe for that share of its candidates, unless no rung can be much better than it.
// If one has been shown to be, it moves the window there instead, and returns true.
bool scout_direct(Scout *scout, const TunedRange *range, const Evidence *evidence, double share,
                  Window *next);
