#include "strategies/solver/solver_hooks.h"

#include "strategies/game_hooks.h"

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Game *game = hooks->game;
    int most = game->has_scores ? SOLVER_MOST : 1;
    *outlook = (Outlook){.low = -most, .high = most};
    for (int i = 0; i < 2; i++)
        outlook->key.words[i] = hash_bytes((uint64_t)i, state, game->state_size);
}

static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    Move legal[MAX_MOVES];
    int count = hooks->game->ops->moves(hooks->game, state, legal);
    for (int i = 0; i < count; i++)
        moves[i] = (RankedMove){legal[i]};
    return count;
}

SolverHooks *solver_hooks_create(const Game *game, Error *error) {
    if (game_hooks(game).solver)
        return game_hooks(game).solver(game, error);
    SolverHooks *hooks = allocate(1, sizeof *hooks, error);
    if (hooks)
        *hooks = (SolverHooks){game, look, candidates};
    return hooks;
}
