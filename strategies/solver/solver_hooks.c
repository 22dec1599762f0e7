#include "strategies/solver/solver_hooks.h"

#include <math.h>

#include "engine/terms.h"
#include "strategies/game_hooks.h"

enum { MERIT = 256, REPLY = 32 }; // in a move's rank

typedef struct {
    SolverHooks base;
    WeightedTerms terms;
} PlainHooks;

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Game *game = hooks->game;
    int most = game->has_scores ? SOLVER_MOST : 1;
    *outlook = (Outlook){.low = -most, .high = most};
    for (int i = 0; i < 2; i++)
        outlook->key.words[i] = hash_bytes((uint64_t)i, state, game->state_size);
}

// A win ends the list, and a loss is left out. The rest are ranked by the game's weighted terms and
// by how few replies they leave, which makes for the smallest proofs.
static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    const Game *game = hooks->game;
    int mover = (uint8_t)state->to_move, count = rank_as_listed(game, state, 1, moves), kept = 0;
    if (game->ops->promising_moves || count == 1)
        return count;
    for (int i = 0; i < count; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i].move);
        moves[kept] = moves[i];
        if (!game_is_over(&next)) {
            double merit = terms_sum(&((const PlainHooks *)hooks)->terms, game, &next, mover);
            moves[kept++].rank = (fabs(merit) < 1e6 ? (int)(MERIT * merit) : 0) -
                                 REPLY * terms_count_moves(game, &next, !mover);
            continue;
        }
        int winner = game->has_scores ? NOBODY : game->ops->outcome(game, &next).winner;
        if (winner == mover) {
            moves[0] = moves[i];
            return 1;
        }
        moves[kept].rank = INT32_MAX; // its value costs nothing to find
        kept += winner == NOBODY;
    }
    return kept;
}

SolverHooks *solver_hooks_create(const Game *game, Error *error) {
    if (game_hooks(game).solver)
        return game_hooks(game).solver(game, error);
    PlainHooks *hooks = allocate(1, sizeof *hooks, error);
    if (!hooks)
        return NULL;
    hooks->base = (SolverHooks){game, look, candidates};
    terms_weighted(game, &hooks->terms);
    return &hooks->base;
}
