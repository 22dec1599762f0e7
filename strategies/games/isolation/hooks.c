#include "strategies/game_hooks.h"

BITS_DECLARE(const SearchHooks, isolation_search_hooks);
BITS_DECLARE(SolverHooksCreate, isolation_solver_hooks_create);
BITS_DECLARE(const DangerRater, isolation_danger);
BITS_DECLARE(MinimaxInit, isolation_minimax_init);

GameHooks isolation_hooks(const Game *game) {
    return (GameHooks){
        .search = &BITS_PICK(isolation_search_hooks, game->cells),
        .solver = BITS_PICK(isolation_solver_hooks_create, game->cells),
        .danger = &BITS_PICK(isolation_danger, game->cells),
        .minimax = BITS_PICK(isolation_minimax_init, game->cells),
    };
}
