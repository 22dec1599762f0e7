#include "harness/support/figure.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Figure figure_printf(const char *format, ...) {
    Figure figure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(figure.text, sizeof figure.text, format, arguments);
    va_end(arguments);
    return figure;
}

Figure figure_count(uint64_t count) {
    if (count < 1000)
        return figure_printf("%" PRIu64, count);
    return figure_printf("%s,%03" PRIu64, figure_count(count / 1000).text, count % 1000);
}

Figure figure_counted(uint64_t count, const char *noun) {
    size_t length = strlen(noun);
    const char *plural = length > 2 && strcmp(noun + length - 2, "ch") == 0 ? "es" : "s";
    return figure_printf("%s %s%s", figure_count(count).text, noun, count == 1 ? "" : plural);
}

Figure figure_seconds(double seconds) {
    static const struct {
        double size, limit;
        const char *name;
    } units[] = {{1e-9, 999.5, "ns"}, {1e-6, 999.5, "µs"}, {1e-3, 999.5, "ms"},
                 {1, 599.5, "s"},     {60, 119.5, "min"},  {3600, INFINITY, "h"}};
    if (!isfinite(seconds))
        return (Figure){""};
    int unit = 0;
    while (seconds / units[unit].size >= units[unit].limit)
        unit++;
    double value = seconds / units[unit].size;
    int decimals = value >= 99.95 || unit == 0 ? 0 : value >= 9.995 ? 1 : 2;
    return figure_printf("%.*f %s", decimals, value, units[unit].name);
}

Figure figure_p(double p) {
    return !isfinite(p) ? (Figure){""} : p < 0.001 ? (Figure){"<0.001"} : figure_printf("%.3f", p);
}

static Figure hundredths(double share, int decimals) {
    double to_end = 100 * fmin(share, 1 - share);
    while (to_end > 0 && decimals < 10 && to_end * pow(10, decimals) <= 0.5)
        decimals++;
    return figure_printf("%.*f", to_end > 0 ? decimals : 0, 100 * share);
}

Figure figure_percent(double share, int decimals) {
    return isfinite(share) ? figure_printf("%s%%", hundredths(share, decimals).text) : (Figure){""};
}

Figure figure_percent_range(double low, double high, int decimals) {
    if (!isfinite(low) || !isfinite(high))
        return (Figure){""};
    return figure_printf("%s–%s%%", hundredths(low, decimals).text,
                         hundredths(high, decimals).text);
}

Figure figure_signed(double value, int decimals) {
    if (!isfinite(value))
        return (Figure){""};
    if (fabs(value) * pow(10, decimals) <= 0.5)
        return figure_printf("%.*f", decimals, 0.0);
    return figure_printf("%+.*f", decimals, value);
}
