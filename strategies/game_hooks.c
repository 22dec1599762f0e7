#include "strategies/game_hooks.h"

GameHooks no_hooks(const Game *game) {
    (void)game;
    return (GameHooks){0};
}

GameHooks game_hooks(const Game *game) {
#define GAME(name, hooks)              \
    extern const GameType name##_type; \
    if (game->type == &name##_type)    \
        return hooks(game);
#define PLUGIN_GAME(...)
#include "engine/games/list.h"
    return no_hooks(game);
}
