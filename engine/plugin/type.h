// A game that is written against winrate.h, as a GameType.
#pragma once

#include "engine/game.h"
#include "engine/winrate.h"

typedef struct {
    GameType type;
    const WinrateGame *source;
    Param params[1 + WINRATE_MAX_PARAMS];
    char size[16]; // the default of that parameter
    bool is_large; // built with WINRATE_LARGE
} PluginGameType;

// Refuses a game that lacks something, or whose tables are wrong.
bool plugin_game_type_init(PluginGameType *type, const WinrateGame *source, Error *error);
