// Solves an Isola position backward, through every subset of its tiles. For .bits.c files.
#pragma once

#include "engine/isola/board.h"
#include "strategies/solver/insight.h"

TableCost VARIANT(isola_table_cost)(const Insight *insight, const State *state);
void VARIANT(isola_tabulate)(const Insight *insight, const State *state, int threads,
                             const Watcher *watcher, Solution *solution);
