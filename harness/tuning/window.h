// How the tuner treats one parameter. It tries values within a window. The window's centre climbs
// the slope that the scores show, as in SPSA, and its width settles where the hill's bend can just
// be measured. The answer is the mean of the later centres, corrected for the hill's skew.
//
// A position runs from 0 to 1 across the range, and an offset from -1 to 1 across the window.
// Offsets have the arcsine distribution, under which the Chebyshev polynomials T1, T2 and T3 are
// uncorrelated, so that the slope, the bend and the skew each come from two plain sums.
#pragma once

#include <stddef.h>

#include "harness/plan/range.h"

// A batch's scores decide the window this many batches on.
enum { WINDOW_DELAY = 2 };

// The last is what a probe gains over the window.
typedef enum { SHAPE_SLOPE, SHAPE_BEND, SHAPE_SKEW, SHAPE_PROBE, SHAPE_TERMS } ShapeTerm;

// One parameter in one batch. A run stores all that comes before `widest`.
typedef struct {
    double end; // the first round of the next batch
    double centre;
    double reach; // half the width that the hill calls for; an end of the range may allow less
    double grain; // of the range: what values are rounded to, and the least reach
    double probe, probe_share; // a position that this share of the candidates take instead
    double best, matters;      // the answer when this was decided
    double widest;             // reach
    double weight;             // of the batch among the others
    double products[SHAPE_TERMS], squares[SHAPE_TERMS]; // sums of term * surprise and term * term
} Window;

enum { STORED_NUMBERS = offsetof(Window, widest) / sizeof(double) };

typedef struct {
    int batches;        // that have been scored
    double variance;    // of a round's score
    double wanted_bend; // the score that a window should lose toward its ends
    double centre_gain, reach_gain;
    double inertia; // steps shrink as if batches of this weight had gone before
} Evidence;

double position_value(const TunedRange *range, double position);
double position_of_start(const TunedRange *range);

// Moves the window as near to that as it may go.
void window_place(Window *window, const TunedRange *range, double centre, double reach);
double window_position(const Window *window, double offset);
// Adds a round whose score was `surprise` above the usual one. It has one or two candidates, and
// one that took the probe has the offset NAN.
void window_observe(Window *window, const double *offsets, int candidates, double surprise);

// `windows` holds the scored batches, and the WINDOW_DELAY that follow them. This places the last.
void window_advance(const TunedRange *range, Window *windows, const Evidence *evidence);
// A position.
double window_best(const TunedRange *range, const Window *windows, const Evidence *evidence);
// How surely the scores depend on the parameter, as chi-squared: of the mean slope, with one degree
// of freedom, and of a parabola over the whole range, with two.
double window_pull(const Window *windows, const Evidence *evidence);
double window_effect(const Window *windows, const Evidence *evidence);
