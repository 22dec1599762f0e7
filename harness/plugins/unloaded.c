#include "harness/plugins/unloaded.h"

#include "engine/plugin/schema.h"
#include "strategies/strategy.h"

enum { NAME_TEXT = 32 };

// A game for two with no rules, until a stored run says more.
static Game *create_game(const Spec *spec, Error *error) {
    static const GameOps no_rules = {0};
    (void)spec;
    Game *game = allocate(1, sizeof *game, error);
    if (game)
        *game = (Game){.ops = &no_rules, .players = 2, .seat_names = {"first", "second", "third"}};
    return game;
}

static Player *refuse_to_play(const Game *game, const Spec *spec, Error *error) {
    (void)game;
    error_input(error, "%s is of a plug-in that is not loaded; add --plugin", spec->schema->name);
    return NULL;
}

// The name follows the struct, which starts with its Schema.
static void *create_named(size_t size, const char *what, const char *name, Error *error) {
    Schema *schema =
        plugin_check_name(what, name, "-", error) ? allocate(1, size + NAME_TEXT, error) : NULL;
    if (schema)
        *schema =
            (Schema){memcpy((char *)schema + size, name, strlen(name)), "", .is_unloaded = true};
    return schema;
}

Schema *unloaded_game_type(const char *name, Error *error) {
    GameType *type = create_named(sizeof *type, "a game", name, error);
    if (type)
        type->create = create_game;
    return (Schema *)type;
}

Schema *unloaded_strategy(const char *name, Error *error) {
    Strategy *strategy = create_named(sizeof *strategy, "a strategy", name, error);
    if (strategy) {
        strategy->plays = strategy_plays_all;
        strategy->create = refuse_to_play;
    }
    return (Schema *)strategy;
}
