#include "strategies/game_hooks.h"

BITS_DECLARE(const SearchHooks, dujoku_search_hooks);
BITS_DECLARE(const CachedHooks, dujoku_thermographs);
BITS_DECLARE(SolverHooksCreate, dujoku_solver_hooks_create);
BITS_DECLARE(const DangerRater, dujoku_danger);
BITS_DECLARE(MobilitySearch, dujoku_mobility_search);

GameHooks dujoku_hooks(const Game *game) {
    return (GameHooks){
        .search = &BITS_PICK(dujoku_search_hooks, game->cells),
        .thermographs = &BITS_PICK(dujoku_thermographs, game->cells),
        .solver = BITS_PICK(dujoku_solver_hooks_create, game->cells),
        .danger = &BITS_PICK(dujoku_danger, game->cells),
        .mobility_search =
            game->players > 2 ? NULL : BITS_PICK(dujoku_mobility_search, game->cells),
    };
}
