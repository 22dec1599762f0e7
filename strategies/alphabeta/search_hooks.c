#include "strategies/alphabeta/search_hooks.h"

#include "strategies/game_hooks.h"

static uint64_t hash(const Game *game, const State *state) {
    return hash_bytes(0, state, game->state_size);
}

static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    return rank_as_listed(game, state, LOGIT / 4, moves);
}

static const SearchHooks plain_search_hooks = {.hash = hash, .likely_moves = list_moves};

const SearchHooks *search_hooks_for(const Game *game) {
    const SearchHooks *own = game_hooks(game).search;
    return own ? own : &plain_search_hooks;
}
