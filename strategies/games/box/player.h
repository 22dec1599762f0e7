// The strongest Box player, which users get as `alphabeta`.
#pragma once

#include "engine/games/box/box.h"
#include "strategies/strategy.h"

// `limits.clock_ms` is for each whole game. The table of positions takes `table_bytes`.
Player *box_player_create(const Game *game, Limits limits, size_t table_bytes, Error *error);
