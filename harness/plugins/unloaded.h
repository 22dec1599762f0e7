// Stand-ins for the games and strategies of plug-ins that are not loaded: in a dry run, which runs
// none of their code, and in a stored run, which is reported without them.
#pragma once

#include "engine/game.h"

// Each is one block for free().
Schema *unloaded_game_type(const char *name, Error *error);
Schema *unloaded_strategy(const char *name, Error *error);

static inline bool game_is_unloaded(const Game *game) {
    return game->type->schema.is_unloaded;
}
