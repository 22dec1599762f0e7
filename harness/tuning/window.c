// The migration of old tunings replays these functions, so what they compute must not change.
#include "harness/tuning/window.h"

#include <float.h>
#include <math.h>

#define LEAST_MARGIN 0.25  // of the reach, between the centre and an end of the range
#define REACH_FORGETS 0.4  // the share of the batches that no longer count toward the reach
#define ANSWER_FORGETS 0.2 // the same for the answer

typedef struct {
    double terms[SHAPE_TERMS], errors[SHAPE_TERMS];
} Shape;

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

// Whole numbers each get an equal share of the positions.
static double span(const TunedRange *range) {
    return range->high - range->low + range->whole;
}

double position_value(const TunedRange *range, double position) {
    double value = range->low + position * span(range);
    return clamp(range->whole ? floor(value) : value, range->low, range->high);
}

double position_of_start(const TunedRange *range) {
    return (range->start - range->low + 0.5 * range->whole) / span(range);
}

// A window always holds two whole numbers.
static double least_reach(const TunedRange *range, const Window *window) {
    return range->whole ? fmax(0.75 / span(range), window->grain) : window->grain;
}

static double margin(const TunedRange *range, const Window *window) {
    return fmax(LEAST_MARGIN * window->reach, least_reach(range, window));
}

static double half_width(const Window *window) {
    return clamp(window->centre < 0.5 ? window->centre : 1 - window->centre, 0, window->reach);
}

void window_place(Window *window, const TunedRange *range, double centre, double reach) {
    window->reach = clamp(reach, least_reach(range, window), window->widest);
    window->centre = clamp(centre, margin(range, window), 1 - margin(range, window));
}

double window_position(const Window *window, double offset) {
    return isnan(offset) ? window->probe : window->centre + half_width(window) * offset;
}

void window_observe(Window *window, const double *offsets, int candidates, double surprise) {
    double terms[SHAPE_TERMS] = {0};
    for (int i = 0; i < candidates; i++) {
        double z = offsets[i], sign = i ? -1 : 1;
        terms[SHAPE_PROBE] += sign * ((isnan(z) ? 1 : 0) - window->probe_share);
        if (isnan(z))
            continue;
        terms[SHAPE_SLOPE] += sign * z;
        terms[SHAPE_BEND] += sign * (2 * z * z - 1);
        terms[SHAPE_SKEW] += sign * z * (4 * z * z - 3);
    }
    for (int term = 0; term < SHAPE_TERMS; term++) {
        window->products[term] += terms[term] * surprise;
        window->squares[term] += terms[term] * terms[term];
    }
}

static double weight_of(const Window *windows, int batches) {
    return batches ? weight_of(windows, batches - 1) + windows[batches - 1].weight : 0;
}

// How many of these batches make up the oldest share of their weight.
static int forgotten(const Window *windows, int batches, double share) {
    int count = 0;
    for (double left = share * weight_of(windows, batches); left >= windows[count].weight; count++)
        left -= windows[count].weight;
    return count;
}

// The hill as a window of that half-width would see it. Wider windows count for less, since
// they saw ground beyond it.
static Shape measure(const Window *windows, const Evidence *evidence, int from, double width) {
    double products[SHAPE_TERMS] = {0}, squares[SHAPE_TERMS] = {1e-12, 1e-12, 1e-12, 1e-12};
    for (int batch = from; batch < evidence->batches; batch++) {
        double ratio = half_width(&windows[batch]) / width, scale = 1;
        double weight = ratio > 1 ? 1 / (ratio * ratio) : 1;
        for (int term = 0; term < SHAPE_TERMS; term++) {
            scale *= ratio;
            products[term] += weight * scale * windows[batch].products[term];
            squares[term] += weight * scale * scale * windows[batch].squares[term];
        }
    }
    Shape shape;
    for (int term = 0; term < SHAPE_TERMS; term++) {
        shape.terms[term] = products[term] / squares[term];
        shape.errors[term] = sqrt(evidence->variance / squares[term]);
    }
    return shape;
}

// James and Stein's estimate: nothing where noise could explain the term.
static double shrunk(const Shape *shape, ShapeTerm term) {
    double value = shape->terms[term], noise = 1.5 * shape->errors[term] * shape->errors[term];
    return value * value > noise ? value - noise / value : 0;
}

// Whether the slope holds the window against an end of the range.
static bool is_pinned(double centre, double margin, const Shape *shape) {
    return (shape->terms[SHAPE_SLOPE] > 0 ? 1 - centre : centre) < 2 * margin;
}

void window_advance(const TunedRange *range, Window *windows, const Evidence *evidence) {
    int batch = evidence->batches - 1;
    const Window *scored = &windows[batch], *latest = &windows[batch + WINDOW_DELAY - 1];
    double pace = scored->weight / (weight_of(windows, batch) + evidence->inertia);
    double wanted = evidence->wanted_bend;
    double slope = scored->products[SHAPE_SLOPE] / (scored->squares[SHAPE_SLOPE] + 1e-12);
    double step = clamp(evidence->centre_gain * pace * slope / wanted, -0.3, 0.3);

    // Skew misleads, and so does a slope that the centre cannot follow: both narrow the window.
    Shape shape =
        measure(windows, evidence, forgotten(windows, batch, REACH_FORGETS), latest->reach);
    double relief = 2 * fabs(shrunk(&shape, SHAPE_SKEW)) - shape.terms[SHAPE_BEND];
    if (is_pinned(latest->centre, margin(range, latest), &shape))
        relief += fabs(shrunk(&shape, SHAPE_SLOPE));
    double noise = shape.errors[SHAPE_BEND] / wanted;
    double excess = clamp((relief / wanted - 1) / (1 + noise * noise), -1, 2);
    window_place(&windows[batch + WINDOW_DELAY], range, latest->centre + step * latest->reach,
                 latest->reach / (1 + clamp(evidence->reach_gain * pace * excess, -0.2, 0.3)));
}

double window_best(const TunedRange *range, const Window *windows, const Evidence *evidence) {
    int from = forgotten(windows, evidence->batches, ANSWER_FORGETS);
    double centre = 0, width = 0, total = weight_of(windows + from, evidence->batches - from);
    for (int batch = from; batch < evidence->batches; batch++) {
        centre += windows[batch].centre * windows[batch].weight / total;
        width += half_width(&windows[batch]) * windows[batch].weight / total;
    }
    Shape shape = measure(windows, evidence, from, width);
    // Just short of the end, which was never tried: a weight of 0 no longer breaks ties.
    if (is_pinned(centre, margin(range, &windows[evidence->batches]), &shape) &&
        fabs(shape.terms[SHAPE_SLOPE]) > 1.5 * shape.errors[SHAPE_SLOPE] &&
        fabs(shape.terms[SHAPE_SLOPE]) > -shape.terms[SHAPE_BEND])
        return shape.terms[SHAPE_SLOPE] > 0 ? 1 - width / 20 : width / 20;
    // The steps between a few whole numbers would pass for skew.
    double skew = range->whole && width * span(range) < 3 ? 0 : shrunk(&shape, SHAPE_SKEW);
    // Overrating the bend keeps the correction small where little is known.
    double bend = fmax(-shape.terms[SHAPE_BEND], 0) + 1.2 * shape.errors[SHAPE_BEND];
    // The peak is where the derivative, slope - 4 bend z + 12 skew z^2, falls through 0.
    double slope = shape.terms[SHAPE_SLOPE] - 3 * skew;
    double peak = slope / (2 * bend + sqrt(fmax(4 * bend * bend - 12 * skew * slope, 0)));
    return centre + width * clamp(peak, -1, 1);
}

double window_pull(const Window *windows, const Evidence *evidence) {
    Shape shape = measure(windows, evidence, 0, half_width(&windows[evidence->batches]));
    double pull = shape.terms[SHAPE_SLOPE] / shape.errors[SHAPE_SLOPE];
    return pull * pull;
}

// A score test of a parabola over the whole range against a flat line, on all the batches. Within
// a window, the position x is w T1 and x^2 is 2 c w T1 + w^2 T2 / 2, but for constants.
double window_effect(const Window *windows, const Evidence *evidence) {
    double linear = 0, square = 0, linears = 0, squares = 0, mixed = 0;
    for (const Window *window = windows; window < windows + evidence->batches; window++) {
        double width = half_width(window), slope = 2 * window->centre * width;
        double bend = width * width / 2;
        linear += width * window->products[SHAPE_SLOPE];
        square += slope * window->products[SHAPE_SLOPE] + bend * window->products[SHAPE_BEND];
        linears += width * width * window->squares[SHAPE_SLOPE];
        mixed += width * slope * window->squares[SHAPE_SLOPE];
        squares += slope * slope * window->squares[SHAPE_SLOPE] +
                   bend * bend * window->squares[SHAPE_BEND];
    }
    double explained =
        linear * linear * squares - 2 * linear * square * mixed + square * square * linears;
    return explained / (evidence->variance * (linears * squares - mixed * mixed) + DBL_MIN);
}
