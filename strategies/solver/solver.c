#include "strategies/solver/solver.h"

#include <stdlib.h>

#include "strategies/solver/prove.h"

// Before a table is made, the search gets one node for so many of its entries.
enum { ENTRIES_A_NODE = 256 };

struct Solver {
    ProofSearch search;
    size_t memory;
    ProofThread threads[];
};

Solver *solver_create(const Game *game, size_t memory, int thread_count, Error *error) {
    if (!game_is_pure_duel(game)) {
        error_input(error, "%s cannot be solved: it %s; allowed: two players and no chance",
                    game->spec, game->players != 2 ? "has more than two players" : "has chance");
        return NULL;
    }
    Solver *solver = allocate(1, sizeof *solver + sizeof(ProofThread) * thread_count, error);
    if (!solver)
        return NULL;
    solver->memory = memory;
    ProofSearch *search = &solver->search;
    search->thread_count = thread_count;
    search->threads = solver->threads;
    search->hooks = solver_hooks_create(game, error);
    bool ok = search->hooks && memo_init(&search->memo, memory, error);
    for (int i = 0; ok && i < thread_count; i++) {
        search->threads[i].search = search;
        search->threads[i].candidates =
            allocate(CANDIDATE_ROOM + MAX_MOVES, sizeof(RankedMove), error);
        ok = search->threads[i].candidates;
    }
    if (ok)
        return solver;
    solver_destroy(solver);
    return NULL;
}

void solver_destroy(Solver *solver) {
    if (!solver)
        return;
    for (int i = 0; i < solver->search.thread_count; i++)
        free(solver->threads[i].candidates);
    memo_destroy(&solver->search.memo);
    free(solver->search.hooks);
    free(solver);
}

// The outcome comes first, and the margin then outward from it. Last of all comes a move, if the
// value turns out to be a bound that was known without one.
static int next_target(const Solution *solution) {
    return solution->high <= 0 || solution->low == solution->high ? solution->high
           : solution->low < 0                                    ? 0
                                                                  : solution->low + 1;
}

static void narrow_bounds(ProofSearch *search, uint64_t node_limit) {
    search->node_limit = node_limit;
    search->nodes = search->solution->nodes;
    while (!solution_is_exact(search->solution) &&
           prove_target(search, next_target(search->solution)))
        ;
}

// Where a table is at hand, a short search comes first, since many positions have a short proof.
static void try_table(Solver *solver, const State *state) {
    ProofSearch *search = &solver->search;
    const SolverHooks *hooks = search->hooks;
    TableCost cost = hooks->table_cost(hooks, state);
    if (cost.bytes > solver->memory) {
        search->solution->wanted_bytes = cost.bytes;
        return;
    }
    narrow_bounds(search, cost.entries / ENTRIES_A_NODE);
    if (search->solution->low == search->solution->high ||
        !watcher_goes_on(search->watcher, search->solution))
        return;
    if (memo_bytes(&search->memo) > solver->memory - cost.bytes)
        memo_release(&search->memo);
    search->solution->has_best = false;
    hooks->tabulate(hooks, state, search->thread_count, search->watcher, search->solution);
}

Solution solver_solve(Solver *solver, const State *state, const Watcher *watcher) {
    ProofSearch *search = &solver->search;
    Outlook outlook;
    search->hooks->look(search->hooks, state, &outlook);
    Solution solution = {outlook.banked + outlook.low, outlook.banked + outlook.high};
    search->root = state;
    search->watcher = watcher;
    search->solution = &solution;
    if (search->hooks->tabulate)
        try_table(solver, state);
    if (solution.low == solution.high || watcher_goes_on(watcher, &solution))
        narrow_bounds(search, UINT64_MAX);
    search->earlier_nodes += solution.nodes;
    search->solution = NULL;
    return solution;
}
