// Numbers as people read them. Use as `figure_count(games).text`, within one expression.
// A value that is not finite gives an empty figure.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

typedef struct {
    char text[96];
} Figure;

Figure figure_printf(const char *format, ...) PRINTF_LIKE(1);

Figure figure_count(uint64_t count); // 12,345
// "1 game", "2 games"; a noun that ends in "ch" takes "es".
Figure figure_counted(uint64_t count, const char *noun);
Figure figure_seconds(double seconds); // three digits in a fitting unit: 1.25 ms, 38.4 s, 12.9 h
Figure figure_p(double p);             // 0.042, or <0.001

// Shares from 0 to 1. They get more decimals where that keeps them from reading as 0% or 100%.
Figure figure_percent(double share, int decimals);
Figure figure_percent_range(double low, double high, int decimals);

// With its sign, and never -0.
Figure figure_signed(double value, int decimals);
