// What a report says of a tuning, whose matches are those of the check. For any other run, nothing.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/report.h"

// A row for each parameter.
void tuning_write(Sink *sink, const Report *report);
void tuning_print_best(Sink *sink, const Report *report);
