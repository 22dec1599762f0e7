// Moves, the thoughts behind them and results, as several commands print them.
#pragma once

#include "engine/game.h"
#include "harness/play/move_log.h"
#include "harness/support/json.h"

// "LABEL a1 b2 ...", wrapped.
void moves_print(const Game *game, const char *label, const Move *moves, int count, FILE *out);
void moves_write_json(Json *json, const char *key, const Game *game, const Move *moves, int count);
// From 1, or null for NOBODY.
void seat_write_json(Json *json, const char *key, int seat);
// `winner`, and `scores` and `points` where the game has them. Before the end only scores count.
void outcome_write_json(Json *json, const Game *game, const GameResult *result, bool over);

// The noted moves, with the columns of the view move_log.
void move_log_write_json(const MoveLog *log, Json *json, const char *key);
// One move's time, score, depth, nodes and line.
void move_log_print_thought(const LoggedMove *move, FILE *out);
// The seats' scores through the game; nothing if there are none.
void move_log_print_graph(const MoveLog *log, int players, FILE *out);
