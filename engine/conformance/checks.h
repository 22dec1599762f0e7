// The checks of one position, which holds what chance owes its mover.
#pragma once

#include "engine/game.h"

// Sets `rule` to each as it comes to it.
bool check_position(const Game *game, const State *state, Rng *rng, const char **rule,
                    Error *error);
bool check_playouts(const Game *game, const State *state, Rng *rng, Error *error);
