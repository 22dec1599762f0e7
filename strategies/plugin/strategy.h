// A plug-in's strategy as a Strategy.
#pragma once

#include "engine/winrate.h"
#include "strategies/strategy.h"

typedef struct {
    Strategy strategy;
    const WinrateStrategy *source;
    Param params[WINRATE_MAX_PARAMS];
} PluginStrategy;

// Refuses a strategy that lacks something, or whose tables are wrong.
bool plugin_strategy_init(PluginStrategy *strategy, const WinrateStrategy *source, Error *error);
