#include "engine/base/variant.h"
#include "engine/plugin/game.h"

#define GAME(name, hooks) extern const GameType name##_type;
#define PLUGIN_GAME(...) BUILT_IN_PLUGIN(__VA_ARGS__);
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
