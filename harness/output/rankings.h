// The tables of some rankings: a report's, or those of `winrate ratings`.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/overall.h"

// The tables "ratings" and "cross-table".
void rankings_write(Sink *sink, const Ranking *rankings, int count, const Ranking *overall);
