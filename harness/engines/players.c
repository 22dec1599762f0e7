#include "harness/engines/players.h"

static const Schema *schema_at(int index) {
    if (strategy_catalog.at(index))
        return strategy_catalog.at(index);
    return strategy_catalog.at(index - 1) ? (const Schema *)&engine_strategy : NULL;
}

const Catalog player_catalog = {"strategy", schema_at};
