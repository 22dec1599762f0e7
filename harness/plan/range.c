#include "harness/plan/range.h"

#include <glib.h>
#include <math.h>

double range_round(const TunedRange *range, double value, double grain) {
    double steps = 1; // to a unit
    while (!range->whole && (range->high - range->low) * steps < 1 / grain - 0.5)
        steps *= 10;
    return fmin(fmax(round(value * steps) / steps, range->low), range->high) + 0.0; // never -0
}

Figure range_spell(const TunedRange *range, double value) {
    return range->is_switch ? figure_printf("%s", value != 0 ? "true" : "false")
                            : figure_printf(range->whole ? "%.0f" : "%.15g", value);
}

char *ranges_fill(const char *spec, const TunedRange *ranges, int count, const double *values) {
    GString *text = g_string_new(NULL);
    int done = 0;
    for (int i = 0; i < count; i++) {
        g_string_append_len(text, spec + done, ranges[i].at - done);
        g_string_append(text, range_spell(&ranges[i], values[i]).text);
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
