// Moves and results, as several commands print them.
#pragma once

#include "engine/game.h"
#include "harness/play/record.h"
#include "harness/support/json.h"

// "LABEL a1 b2 ...", wrapped.
void moves_print(const Game *game, const char *label, const Move *moves, int count, FILE *out);
void moves_write_json(Json *json, const char *key, const Game *game, const Move *moves, int count);
// From 1, or null for NOBODY.
void seat_write_json(Json *json, const char *key, int seat);
// `winner`, and `scores` and `points` where the game has them. Before the end only scores count.
void outcome_write_json(Json *json, const Game *game, const GameResult *result, bool over);
