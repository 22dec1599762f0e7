// The table of built-in strategies: a new strategy is one module and one line here.
#include "strategies/strategy.h"

extern const Strategy random_strategy, mobility_strategy, danger_map_strategy, tiles_strategy,
    mcts_strategy, alphabeta_strategy, alphazero_strategy;
#pragma weak mobility_strategy
#pragma weak danger_map_strategy
#pragma weak tiles_strategy
#pragma weak mcts_strategy
#pragma weak alphabeta_strategy
#pragma weak alphazero_strategy

static const Strategy *const strategies[] = {
    &random_strategy, &mobility_strategy,  &danger_map_strategy, &tiles_strategy,
    &mcts_strategy,   &alphabeta_strategy, &alphazero_strategy,
};

static const Schema *schema_at(int index) {
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        if (strategies[i] && index-- == 0)
            return &strategies[i]->schema;
    return NULL;
}

const Catalog strategy_catalog = {"strategy", schema_at};
