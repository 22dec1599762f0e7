// What the solver may know about a game beyond its rules. All of it is certain, except ranks.
#pragma once

#include "engine/base/variant.h"
#include "strategies/ranked.h"
#include "strategies/solver/solver.h"

// Positions fewer plies from the root are few, so that a game may spend milliseconds on each.
enum { ROOT_PLIES = 2 };

typedef struct {
    uint64_t words[2];
} Key;

// A position's value is `banked`, the difference in score so far, plus a gain from `low` to `high`.
// Positions may share a key only if their gain is the same. If low == high, no key is needed.
typedef struct {
    int banked, low, high;
    Key key;
} Outlook;

typedef struct {
    uint64_t entries;
    size_t bytes; // SIZE_MAX if there can be no table
} TableCost;

// The first member of each game's own struct, which is one block for free() and shared by threads.
// No function is asked about a finished game.
typedef struct SolverHooks SolverHooks;
struct SolverHooks {
    const Game *game;
    void (*look)(const SolverHooks *hooks, const State *state, Outlook *outlook);
    // The legal moves, less any that is no better than one listed. In a game without scores, moves
    // that lose may be left out too, even all of them. `ply` counts from the root.
    int (*candidates)(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]);

    // Optional: a table of all that can follow, whose cost is known beforehand. `tabulate` makes
    // the solution's bounds meet, unless the watcher stops it or there is no memory.
    TableCost (*table_cost)(const SolverHooks *hooks, const State *state);
    void (*tabulate)(const SolverHooks *hooks, const State *state, int threads,
                     const Watcher *watcher, Solution *solution);
};

typedef SolverHooks *SolverHooksCreate(const Game *game, Error *error);

// The game's own hooks, or ones that need only the game interface.
SolverHooksCreate solver_hooks_create;
