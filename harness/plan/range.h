// A number or a switch in a player's spec that a tuning varies.
#pragma once

#include <stdbool.h>

#include "harness/support/figure.h"

enum { MAX_TUNED = 64 };

typedef struct {
    double low, high, start;
    bool whole;
    const char *name;
    int at, length; // where its value stands in the spec
    bool is_switch; // which is whole, with 0 for false and 1 for true
} TunedRange;

#define USUAL_GRAIN 1e-3

// A value as a spec gets it: inside the range, and in steps of about the share `grain` of it.
double range_round(const TunedRange *range, double value, double grain);
Figure range_spell(const TunedRange *range, double value);
// The spec with these values, for g_free. The ranges are in the order of their places.
char *ranges_fill(const char *spec, const TunedRange *ranges, int count, const double *values);
// Whether ranges_fill can take them.
bool ranges_fit(const char *spec, const TunedRange *ranges, int count);
