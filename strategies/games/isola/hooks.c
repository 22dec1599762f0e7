#include "strategies/game_hooks.h"

BITS_DECLARE(const SearchHooks, isola_search_hooks);
BITS_DECLARE(SolverHooksCreate, isola_solver_hooks_create);
BITS_DECLARE(const DangerRater, isola_danger);
BITS_DECLARE(MinimaxInit, isola_minimax_init);
BITS_DECLARE(MobilityCreate, isola_mobility_create);

GameHooks isola_hooks(const Game *game) {
    return (GameHooks){
        .search = &BITS_PICK(isola_search_hooks, game->cells),
        .solver = BITS_PICK(isola_solver_hooks_create, game->cells),
        .danger = &BITS_PICK(isola_danger, game->cells),
        .minimax = BITS_PICK(isola_minimax_init, game->cells),
        .mobility = BITS_PICK(isola_mobility_create, game->cells),
    };
}
