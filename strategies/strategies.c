// The table of built-in strategies: a new strategy is one module and one line here.
#include "strategies/strategy.h"

extern const Strategy random_strategy, mobility_strategy, minimax_strategy, danger_map_strategy,
    tiles_strategy, mcts_strategy, alphabeta_strategy, alphazero_strategy;

static const Strategy *const strategies[] = {
    &random_strategy, &mobility_strategy, &minimax_strategy,   &danger_map_strategy,
    &tiles_strategy,  &mcts_strategy,     &alphabeta_strategy, &alphazero_strategy,
};

static const Schema *schema_at(int index) {
    return index < (int)COUNT_OF(strategies) ? &strategies[index]->schema : NULL;
}

const Catalog strategy_catalog = {"strategy", schema_at};
