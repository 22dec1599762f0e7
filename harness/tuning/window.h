// How the tuner treats one parameter. It tries values within a window. The window's centre climbs
// the slope that the scores show, as in SPSA, and its width settles where the hill's bend can just
// be measured. The answer is the mean of the later centres, corrected for the hill's skew.
//
// A position runs from 0 to 1 across the range, and an offset from -1 to 1 across the window.
// Offsets have the arcsine distribution, under which the Chebyshev polynomials T1, T2 and T3 are
// uncorrelated, so that the slope, the bend and the skew each come from two plain sums.
#pragma once

#include "harness/plan/range.h"

// A batch's scores decide the window this many batches on.
enum { WINDOW_DELAY = 2 };

typedef enum { SHAPE_SLOPE, SHAPE_BEND, SHAPE_SKEW, SHAPE_TERMS } ShapeTerm;

// One parameter in one batch.
typedef struct {
    double centre;
    double reach; // half the width that the hill calls for; an end of the range may allow less
    double products[SHAPE_TERMS], squares[SHAPE_TERMS]; // sums of term * surprise and term * term
} Window;

// What all the parameters share.
typedef struct {
    int batches;        // that have been scored
    double variance;    // of a round's score
    double wanted_bend; // the score that a window should lose toward its ends
} Evidence;

Window window_first(const TunedRange *range);
double window_value(const TunedRange *range, const Window *window, double offset);
// Adds a round whose score was `surprise` above the usual one. It has one or two candidates.
void window_observe(Window *window, const double *offsets, int candidates, double surprise);

// `windows` holds the scored batches, and the WINDOW_DELAY - 1 that follow them.
Window window_next(const TunedRange *range, const Window *windows, const Evidence *evidence);
double window_best(const TunedRange *range, const Window *windows, const Evidence *evidence);
bool window_matters(const Window *windows, const Evidence *evidence);
