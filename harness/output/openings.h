// How the games from each opening went: all of them for programs, and what stands out for people.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/report.h"

void openings_write(Sink *sink, const Report *report);
