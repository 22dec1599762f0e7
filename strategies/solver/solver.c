#include "strategies/solver/solver.h"

#include <stdlib.h>

#include "strategies/solver/prove.h"

// Before a table is made, the search gets one node for so many of its entries.
enum { ENTRIES_A_NODE = 256 };

struct Solver {
    Team team;
    size_t memory;
    Member members[];
};

Solver *solver_create(const Game *game, size_t memory, int threads, Error *error) {
    if (!game_is_pure_duel(game)) {
        error_input(error, "%s cannot be solved: it %s; allowed: two players and no chance",
                    game->spec, game->players != 2 ? "has more than two players" : "has chance");
        return NULL;
    }
    Solver *solver = allocate(1, sizeof *solver + sizeof(Member) * threads, error);
    if (!solver)
        return NULL;
    solver->memory = memory;
    Team *team = &solver->team;
    team->size = threads;
    team->members = solver->members;
    team->hooks = solver_hooks_create(game, error);
    bool ok = team->hooks && memo_init(&team->memo, memory, error);
    for (int i = 0; ok && i < threads; i++) {
        team->members[i].team = team;
        team->members[i].candidates = allocate(MAX_PLIES, sizeof(RankedMove[MAX_MOVES]), error);
        ok = team->members[i].candidates;
    }
    if (ok)
        return solver;
    solver_destroy(solver);
    return NULL;
}

void solver_destroy(Solver *solver) {
    if (!solver)
        return;
    for (int i = 0; i < solver->team.size; i++)
        free(solver->members[i].candidates);
    memo_destroy(&solver->team.memo);
    free(solver->team.hooks);
    free(solver);
}

// The outcome comes first, and the margin then outward from it. Last of all comes a move, if the
// value turns out to be a bound that was known without one.
static int next_target(const Solution *solution) {
    return solution->high <= 0 || solution->low == solution->high ? solution->high
           : solution->low < 0                                    ? 0
                                                                  : solution->low + 1;
}

static void search(Team *team, uint64_t node_limit) {
    team->node_limit = node_limit;
    team->nodes = team->solution->nodes;
    while (!solution_is_exact(team->solution) && prove_target(team, next_target(team->solution)))
        ;
}

// Where a table is at hand, a short search comes first, since many positions have a short proof.
static void try_table(Solver *solver, const State *state) {
    Team *team = &solver->team;
    const SolverHooks *hooks = team->hooks;
    TableCost cost = hooks->table_cost(hooks, state);
    if (cost.bytes > solver->memory) {
        team->solution->wanted_bytes = cost.bytes;
        return;
    }
    search(team, cost.entries / ENTRIES_A_NODE);
    if (team->solution->low == team->solution->high ||
        !watcher_goes_on(team->watcher, team->solution))
        return;
    if (memo_bytes(&team->memo) > solver->memory - cost.bytes)
        memo_release(&team->memo);
    team->solution->has_best = false;
    hooks->tabulate(hooks, state, team->size, team->watcher, team->solution);
}

Solution solver_solve(Solver *solver, const State *state, const Watcher *watcher) {
    Team *team = &solver->team;
    Outlook outlook;
    team->hooks->look(team->hooks, state, &outlook);
    Solution solution = {outlook.banked + outlook.low, outlook.banked + outlook.high};
    team->root = state;
    team->watcher = watcher;
    team->solution = &solution;
    if (team->hooks->tabulate)
        try_table(solver, state);
    if (solution.low == solution.high || watcher_goes_on(watcher, &solution))
        search(team, UINT64_MAX);
    team->earlier_nodes += solution.nodes;
    team->solution = NULL;
    return solution;
}
