#include "harness/plan/range.h"

#include <glib.h>
#include <math.h>

double range_round(const TunedRange *range, double value) {
    double steps = 1; // to a unit
    while (!range->whole && (range->high - range->low) * steps < 999.5)
        steps *= 10;
    return fmin(fmax(round(value * steps) / steps, range->low), range->high) + 0.0; // never -0
}

char *ranges_fill(const char *spec, const TunedRange *ranges, int count, const double *values) {
    GString *text = g_string_new(NULL);
    int done = 0;
    for (int i = 0; i < count; i++) {
        g_string_append_len(text, spec + done, ranges[i].at - done);
        g_string_append_printf(text, ranges[i].whole ? "%.0f" : "%.15g", values[i]);
        done = ranges[i].at + ranges[i].length;
    }
    return g_string_free(g_string_append(text, spec + done), false);
}

bool ranges_fit(const char *spec, const TunedRange *ranges, int count) {
    int64_t done = 0;
    for (int i = 0; i < count; i++) {
        if (ranges[i].at < done || ranges[i].length < 0 || !(ranges[i].low < ranges[i].high))
            return false;
        done = (int64_t)ranges[i].at + ranges[i].length;
    }
    return count > 0 && count <= MAX_TUNED && (size_t)done <= strlen(spec);
}
