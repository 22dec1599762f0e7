// Solves an Isola position backward, through every subset of its tiles. For .bits.c files.
#pragma once

#include "engine/games/isola/board.h"
#include "strategies/solver/solver_hooks.h"

TableCost VARIANT(isola_table_cost)(const SolverHooks *hooks, const State *state);
void VARIANT(isola_tabulate)(const SolverHooks *hooks, const State *state, int threads,
                             const Watcher *watcher, Solution *solution);
