#include "harness/plugins/plugins.h"

#include <dlfcn.h>
#include <glib.h>

#include "engine/plugin/game.h"
#include "engine/plugin/schema.h"
#include "harness/engines/games.h"
#include "harness/engines/players.h"
#include "harness/plugins/compile.h"
#include "strategies/plugin/strategy.h"

Plugins *plugins_create(PluginUse use) {
    Plugins *plugins = g_new(Plugins, 1);
    *plugins = (Plugins){game_catalog, match_game_catalog, strategy_catalog, player_catalog, use};
    plugins->games.added = plugins->match_games.added = &plugins->added_games;
    plugins->strategies.added = plugins->players.added = &plugins->added_strategies;
    plugins->games.elsewhere = match_game_catalog.at;
    plugins->games.refusal =
        "has no built-in rules, which this command needs; play it with `winrate match`, or write "
        "its rules as a plug-in, starting from `winrate generate game`";
    plugins->strategies.elsewhere = player_catalog.at;
    plugins->strategies.refusal =
        "is an outside program, which this command cannot use; name a built-in one or a plug-in's";
    return plugins;
}

// The catalog takes the block that starts with the schema, whatever this returns.
static bool enter(const Catalog *catalog, Schema *schema, bool is_valid, const Plugin *plugin,
                  Error *error) {
    for (int i = 0; is_valid && catalog_at(catalog, i); i++)
        if (strcasecmp(catalog_at(catalog, i)->name, schema->name) == 0 &&
            !catalog_at(catalog, i)->gives_way)
            is_valid = error_input(error,
                                   "the name \"%s\" is already taken by another %s; choose "
                                   "a new one",
                                   schema->name, catalog->noun);
    if (!is_valid) {
        g_free(schema);
        return false;
    }
    schema->plugin_content = plugin->content;
    return catalog_add(catalog->added, schema, error);
}

static bool enter_all(Plugins *plugins, const Plugin *plugin, const WinratePlugin *contents,
                      bool is_large, Error *error) {
    bool ok = true, is_empty = true;
    for (size_t i = 0; ok && i < COUNT_OF(contents->games) && contents->games[i]; i++) {
        PluginGameType *type = g_new0(PluginGameType, 1);
        ok = enter(&plugins->match_games, &type->type.schema,
                   plugin_game_type_init(type, contents->games[i], error), plugin, error);
        if (ok)
            type->is_large = is_large;
        is_empty = false;
    }
    for (size_t i = 0; ok && i < COUNT_OF(contents->strategies) && contents->strategies[i]; i++) {
        PluginStrategy *strategy = g_new0(PluginStrategy, 1);
        ok = enter(&plugins->players, &strategy->strategy.schema,
                   plugin_strategy_init(strategy, contents->strategies[i], error), plugin, error);
        is_empty = false;
    }
    return ok && (!is_empty ||
                  error_input(error, "winrate_plugin lists no game and no strategy; add one"));
}

static bool has_large_board(const WinratePlugin *contents) {
    for (size_t i = 0; i < COUNT_OF(contents->games) && contents->games[i]; i++) {
        const WinrateGame *game = contents->games[i];
        if (MAX(game->max_side, MAX(game->columns, game->rows)) > WINRATE_MAX_SIDE)
            return true;
    }
    return false;
}

// The small sizes come first, since a plug-in's moves and rules may be written in terms of them.
static bool load(Plugins *plugins, Plugin *plugin, bool as_large, Error *error) {
    plugin->library = plugin_open(plugin->path, plugin->content, as_large, error);
    if (!plugin->library)
        return false;
    const WinratePlugin *large = dlsym(plugin->library, G_STRINGIFY(winrate_plugin) "_large");
    const WinratePlugin *contents =
        large ? large : dlsym(plugin->library, G_STRINGIFY(winrate_plugin));
    if (!contents && dlsym(plugin->library, "winrate_plugin"))
        return error_input(error, "it was built with an older winrate.h; rebuild it with the one "
                                  "that `winrate generate header` prints, in place of any copy");
    if (!contents)
        return error_input(error, "it does not define winrate_plugin; end it as `winrate generate "
                                  "game` ends its example");
    if (contents->version < 1 || contents->version > WINRATE_VERSION)
        return error_input(error,
                           "it is for version %d of winrate.h, and this winrate has version %d; "
                           "port it to the one that `winrate generate header` prints",
                           contents->version, WINRATE_VERSION);
    if (large || !has_large_board(contents))
        return enter_all(plugins, plugin, contents, large, error);
    if (as_large)
        return error_input(error, "it has a board beyond 16x16; rebuild it with -DWINRATE_LARGE");
    g_clear_pointer(&plugin->library, dlclose);
    return load(plugins, plugin, true, error);
}

// A game for two with no rules, until a config or a stored run says more.
static Game *create_unloaded_game(const Spec *spec, Error *error) {
    static const GameOps no_rules = {0};
    (void)spec, (void)error;
    Game game = {.ops = &no_rules, .players = 2, .seat_names = {"first", "second", "third"}};
    return g_memdup2(&game, sizeof game);
}

static Player *refuse_to_play(const Game *game, const Spec *spec, Error *error) {
    (void)game;
    error_input(error, "%s is of a plug-in that is not loaded; add --plugin", spec->schema->name);
    return NULL;
}

static Schema *unloaded_game_type(const char *name, Error *error) {
    GameType type = {{g_intern_string(name), "", .is_unloaded = true}, create_unloaded_game};
    return plugin_check_name("a game", name, "-", error) ? g_memdup2(&type, sizeof type) : NULL;
}

static Schema *unloaded_strategy(const char *name, Error *error) {
    Strategy type = {{g_intern_string(name), "", .is_unloaded = true},
                     strategy_plays_all,
                     .create = refuse_to_play};
    return plugin_check_name("a strategy", name, "-", error) ? g_memdup2(&type, sizeof type) : NULL;
}

bool plugins_have(const Plugins *plugins, uint64_t content) {
    for (int i = 0; i < plugins->count; i++)
        if (plugins->files[i].content == content)
            return true;
    return false;
}

static bool add(Plugins *plugins, const char *path, Error *error) {
    Plugin plugin = {0};
    if (plugins->use != PLUGINS_NAMED && !plugin_content(path, &plugin.content, error))
        return false;
    if (plugins->use != PLUGINS_NAMED && plugins_have(plugins, plugin.content))
        return true;
    if (plugins->count == MAX_PLUGINS)
        return error_input(error, "too many plug-ins; allowed: %d", MAX_PLUGINS);
    plugin.path = g_strdup(path);
    plugins->files[plugins->count++] = plugin;
    if (plugins->use == PLUGINS_LOADED)
        return load(plugins, &plugins->files[plugins->count - 1], false, error);
    plugins->added_games.invent = unloaded_game_type;
    plugins->added_strategies.invent = unloaded_strategy;
    return true;
}

bool plugins_add(Plugins *plugins, const char *path, Error *error) {
    return add(plugins, path, error) || error_at(error, "plug-in %s", path);
}

bool plugins_claim_game(Plugins *plugins, const char *spec, Error *error) {
    g_autofree char *name = g_strndup(spec, strcspn(spec, ":"));
    const Schema *schema = catalog_find(&plugins->match_games, name, error);
    if (!schema || !schema->gives_way)
        return schema != NULL;
    Schema *stand_in = unloaded_game_type(name, error);
    return stand_in && catalog_add(&plugins->added_games, stand_in, error);
}

void plugins_destroy(Plugins *plugins) {
    if (!plugins)
        return;
    catalog_free_additions(&plugins->added_games);
    catalog_free_additions(&plugins->added_strategies);
    for (int i = 0; i < plugins->count; i++) {
        if (plugins->files[i].library)
            dlclose(plugins->files[i].library);
        g_free(plugins->files[i].path);
    }
    g_free(plugins);
}
