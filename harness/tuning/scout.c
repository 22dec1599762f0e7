#include "harness/tuning/scout.h"

#include <math.h>

#define SPACING 1.5 // the ratio of two neighbours' distances from 0 or an end
#define NEAREST_TO_ZERO 0x1p-13
#define NEAREST_TO_END 0x1p-6
#define FINE 0.4      // of a window's half-width: it sees for itself what is coarser than this
#define NEIGHBOUR 0.7 // the weight of the next rung's scores
#define WORTH 1.7     // the least gain worth a move, in wanted bends
// In standard errors: how much better a rung may be than it seems, the gain at which it gets more
// candidates, and the gain at which the window moves.
#define HOPE 2.2
#define PROMISE 2.2
#define PROOF 3.6

void scout_begin(Scout *scout, const TunedRange *range) {
    double zero = fmin(fmax(-range->low / (range->high - range->low), 0), 1), last = -INFINITY;
    *scout = (Scout){0};
    for (double at = zero > 0 ? NEAREST_TO_END : NEAREST_TO_ZERO; at < 1;) {
        if (position_value(range, at) > last)
            scout->rungs[scout->count++] = (Rung){at};
        last = position_value(range, at);
        double from_zero = fmax(at < zero ? (zero - at) / SPACING : at - zero, 2 * NEAREST_TO_ZERO);
        at += (SPACING - 1) * fmin(fmin(from_zero, at),
                                   fmax((1 - at) / SPACING, zero < 1 ? 2 * NEAREST_TO_END : 1));
    }
}

void scout_observe(Scout *scout, const Window *scored) {
    for (Rung *rung = scout->rungs; rung < scout->rungs + scout->count; rung++)
        if (rung->position == scored->probe) {
            rung->product += scored->products[SHAPE_PROBE];
            rung->square += scored->squares[SHAPE_PROBE];
        }
}

bool scout_direct(Scout *scout, const TunedRange *range, const Evidence *evidence, double share,
                  Window *next) {
    double worth = WORTH * evidence->wanted_bend, most_hope = worth, most_proven = 0;
    double width = window_position(next, 1) - next->centre;
    for (int i = 0; i < scout->count; i++) {
        const Rung *rung = &scout->rungs[i];
        const Rung *below = rung - (i > 0), *above = rung + (i + 1 < scout->count);
        double gap = (above->position - below->position) / 2;
        if (gap > FINE * width)
            continue;
        double product = 0, square = 4, spread = 4; // a few imagined rounds without a gain
        for (const Rung *near = below; near <= above; near++) {
            double weight = near == rung ? 1 : NEIGHBOUR;
            product += weight * near->product;
            square += weight * near->square;
            spread += weight * weight * near->square;
        }
        double gain = product / square, error = sqrt(evidence->variance * spread) / square;
        if (gain > worth && gain > PROOF * error && gain - error > most_proven) {
            most_proven = gain - error;
            window_place(next, range, rung->position, gap);
        } else if (gain + HOPE * error > most_hope) {
            most_hope = gain + HOPE * error;
            next->probe = rung->position;
            next->probe_share = gain > PROMISE * error ? 0.45 : share;
        }
    }
    if (most_proven > 0) {
        next->probe_share = 0;
        scout_begin(scout, range);
    }
    return most_proven > 0;
}
