// A number in a player's spec that a tuning varies.
#pragma once

#include <stdbool.h>

enum { MAX_TUNED = 64 };

typedef struct {
    double low, high, start;
    bool whole;
    const char *name;
    int at, length; // where its value stands in the spec
} TunedRange;

// A value as a spec gets it: rounded to about a thousandth of the range, and inside it.
double range_round(const TunedRange *range, double value);
// The spec with these values, for g_free. The ranges are in the order of their places.
char *ranges_fill(const char *spec, const TunedRange *ranges, int count, const double *values);
// Whether ranges_fill can take them.
bool ranges_fit(const char *spec, const TunedRange *ranges, int count);
