// Which way a formula can move when one of its names grows, which tells a search what to skip.
#pragma once

#include <stdint.h>

#include "strategies/formula/program.h"

// What is sure of a value, rounding included: that it lies from `low` to `high`, and that it cannot
// rise, or fall, as a name grows whose bit is missing from that set.
typedef struct {
    double low, high;
    uint32_t rises, falls;
} Trend;

// `names` has the trend of each name that varies: its range, and its own bit in `rises`, if any.
bool trend_of_program(const Program *program, const Trend names[FORMULA_MAX_NAMES], Trend *trend,
                      Error *error);
