#pragma once

#include "strategies/strategy.h"

// The built-in strategies, and `engine` for outside programs.
extern const Catalog player_catalog;

extern const Strategy engine_strategy;

// Where an `engine` runs: its `dir`, or the build of its commit, made now if need be and then
// announced under `name`, unless that is NULL. The caller frees it.
char *engine_folder(const Spec *spec, const char *name, Error *error);

// Refuses a player that cannot begin a game from an opening.
bool player_check_openings(const Game *game, const Spec *spec, Error *error);

// The most file descriptors that one `engine` player has open at once.
enum { ENGINE_DESCRIPTORS = 8 };
