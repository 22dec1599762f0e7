// Exact values of games for two players without chance or secrets.
//
// A value is for the side to move: the final difference in score where the game counts points, and
// otherwise 1 for a win, 0 for a draw and -1 for a loss. So its sign is always the outcome.
#pragma once

#include "engine/game.h"

// No value is further from 0, so a bound that is this far says nothing.
enum { SOLVER_MOST = INT16_MAX };

typedef struct {
    int low, high; // the value is proven to lie between these
    bool has_best;
    Move best; // a move that makes sure of `low`
    uint64_t nodes;
    uint64_t wanted_bytes; // of a table that would have helped, had there been the memory
    double progress;       // from 0 to 1, through the present step of the proof; a rough guide
} Solution;

static inline bool solution_is_exact(const Solution *solution) {
    return solution->low == solution->high && solution->has_best;
}

// Called on the solving thread every few milliseconds. Returning false ends the search;
// from then on it must always return false.
typedef struct {
    bool (*go_on)(void *context, const Solution *so_far);
    void *context;
} Watcher;

static inline bool watcher_goes_on(const Watcher *watcher, const Solution *so_far) {
    return !watcher || watcher->go_on(watcher->context, so_far);
}

// For one thread at a time. What it proves in one position speeds up the next.
typedef struct Solver Solver;

// The game outlives the solver. It takes up to `memory` bytes, as it comes to need them.
Solver *solver_create(const Game *game, size_t memory, int thread_count, Error *error);
void solver_destroy(Solver *solver);

// Solves a game that is not over. The solution is exact unless `watcher`, which may be NULL, ended
// the search. With several threads, which of the perfect moves it names can vary.
Solution solver_solve(Solver *solver, const State *state, const Watcher *watcher);
