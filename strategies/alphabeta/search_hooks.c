#include "strategies/alphabeta/search_hooks.h"

#include "strategies/game_hooks.h"

static uint64_t hash(const Game *game, const State *state) {
    return hash_bytes(0, state, game->state_size);
}

static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    if (!game->has_scores)
        return 0;
    Outcome now = game->ops->outcome(game, state);
    return search_hooks_estimate((now.scores[state->to_move] - now.scores[!state->to_move]) *
                                 LOGIT / 4);
}

static int all_moves(const Game *game, const State *state, RankedMove ranked[MAX_MOVES]) {
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = 0; i < count; i++)
        ranked[i] = (RankedMove){moves[i], 0};
    return count;
}

static const SearchHooks plain_search_hooks = {
    .hash = hash, .evaluate = evaluate, .likely_moves = all_moves};

const SearchHooks *search_hooks_for(const Game *game) {
    const SearchHooks *own = game_hooks(game).search;
    return own ? own : &plain_search_hooks;
}
