#include "strategies/game_hooks.h"

BITS_DECLARE(const SearchHooks, hip_search_hooks);
BITS_DECLARE(SolverHooksCreate, hip_solver_hooks_create);
BITS_DECLARE(const DangerRater, hip_danger);
BITS_DECLARE(MobilitySearch, hip_mobility_search);

GameHooks hip_hooks(const Game *game) {
    return (GameHooks){
        .search = &BITS_PICK(hip_search_hooks, game->cells),
        .solver = BITS_PICK(hip_solver_hooks_create, game->cells),
        .danger = game->has_scores ? NULL : &BITS_PICK(hip_danger, game->cells),
        .mobility_search = game->has_scores ? NULL : BITS_PICK(hip_mobility_search, game->cells),
    };
}
