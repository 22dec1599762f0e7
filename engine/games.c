// The built-in games, and opening a game by its spec.
#include "engine/base/variant.h"
#include "engine/grid.h"
#include "engine/plugin/game.h"

#define GAME(name, hooks) extern const GameType name##_type;
#define PLUGIN_GAME(...) BUILT_IN_PLUGIN(__VA_ARGS__, );
#include "engine/games/list.h"
#undef GAME
#undef PLUGIN_GAME

static const GameType *const types[] = {
#define GAME(name, ...) &name##_type,
#define PLUGIN_GAME GAME
#include "engine/games/list.h"
};

static const Schema *schema_at(int index) {
    return index < (int)COUNT_OF(types) ? &types[index]->schema : NULL;
}

const Catalog game_catalog = {"game", schema_at};

Game *game_open(const char *spec, const char *position, Error *error) {
    return game_open_from(&game_catalog, spec, position, error);
}

Game *game_open_from(const Catalog *catalog, const char *spec, const char *position, Error *error) {
    Spec parsed;
    bool ok = spec_read(&parsed, catalog, spec, error) &&
              (!position || grid_size_from_position(&parsed, position, error)) &&
              spec_finish(&parsed, error);
    Game *game = ok ? game_create(&parsed, error) : NULL;
    spec_destroy(&parsed);
    return game;
}
