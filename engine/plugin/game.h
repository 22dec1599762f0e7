// A game that is written against winrate.h, as a GameType and a Game.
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
// For a spec whose parameters are the size, if the game has a choice of them, and then its own.
Game *plugin_game_create(const WinrateGame *source, const Spec *spec, Error *error);

// Any game as a plug-in's strategy sees it.
WinrateBoard plugin_game_board(const Game *game);
// A plug-in's position need not tell its ply, so one that was read back gets the original's.
void plugin_game_restore_ply(const Game *game, State *read_back, const State *original);

// The GameType of a plug-in that is built in, from engine/games/NAME.plugin.c. A schema must be a
// constant, so this repeats what the plug-in says of itself; a test compares the two.
#define BUILT_IN_PLUGIN(name, summary, size, min_side, max_side, meaning, ...)                  \
    CPU_DECLARE(const WinratePlugin, name##_plugin);                                            \
    static Game *create_##name(const Spec *spec, Error *error) {                                \
        return plugin_game_create(CPU_PICK(name##_plugin).games[0], spec, error);               \
    }                                                                                           \
    const GameType name##_type = {                                                              \
        {#name, summary, &(const Param)PLUGIN_SIZE_PARAM(size, min_side, max_side, meaning), 1, \
         .gives_way = true},                                                                    \
        create_##name,                                                                          \
        __VA_ARGS__}

#define PLUGIN_SIZE_PARAM(size, min_side, max_side, meaning) \
    { "size", PARAM_SIZE, size, min_side, max_side, .always_shown = true, .help = (meaning) }
