#pragma once

#include "strategies/strategy.h"

// The built-in strategies, and `engine` for outside programs.
extern const Catalog player_catalog;

extern const Strategy engine_strategy;

// Refuses a player that cannot begin a game from an opening.
bool player_check_openings(const Game *game, const Spec *spec, Error *error);

// The most file descriptors that one `engine` player has open at once.
enum { ENGINE_DESCRIPTORS = 8 };
