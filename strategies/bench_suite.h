// What `winrate bench` plays. Users pin its signature, so the suite is fixed.
#pragma once

#include "engine/game.h"

// Both end in NULL. The games are those of a call that names none.
extern const char *const bench_games[], *const bench_players[];

// Whether the suite has this row, given that the player can play the game.
bool bench_has_row(const Game *game, const char *player);
