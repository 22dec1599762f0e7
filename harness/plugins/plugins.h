// The plug-ins of one command, and the catalogs that hold their games and strategies beside the
// built-in ones. Everything made from those catalogs must be gone before plugins_destroy.
#pragma once

#include <glib.h>

#include "strategies/strategy.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spec, spec_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_close)

enum { MAX_PLUGINS = 64 };

typedef struct {
    char *path;       // absolute
    uint64_t content; // see plugin_content
    void *library;    // NULL unless it is loaded
} Plugin;

typedef enum {
    PLUGINS_LOADED,
    PLUGINS_LISTED, // read, but never run
    PLUGINS_NAMED,  // of a stored run: their files are not touched
} PluginUse;

// Unless the plug-ins are loaded, any unknown name is taken to be theirs, and gets a stand-in.
typedef struct {
    Catalog games, match_games;  // a match can also have a game without rules
    Catalog strategies, players; // the players are the strategies and `engine`
    PluginUse use;
    Plugin files[MAX_PLUGINS];
    int count;
    CatalogAdditions added_games, added_strategies;
} Plugins;

static inline bool game_is_unloaded(const Game *game) {
    return game->type->schema.is_unloaded;
}

Plugins *plugins_create(PluginUse use);
// `path` is absolute. Adding the same content again does nothing.
bool plugins_add(Plugins *plugins, const char *path, Error *error);
bool plugins_have(const Plugins *plugins, uint64_t content);
// For a game that is known to be a plug-in's: no built-in one of its name may stand for it.
bool plugins_claim_game(Plugins *plugins, const char *spec, Error *error);
void plugins_destroy(Plugins *plugins);
