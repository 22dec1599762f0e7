// The thoughts behind a game's moves, as the page and `replay` show them.
#pragma once

#include "engine/game.h"
#include "harness/play/move_log.h"
#include "harness/support/json.h"

// The noted moves, with the columns of the view move_log.
void move_log_write_json(const MoveLog *log, Json *json, const char *key);
// One move's time, score, depth, nodes and line.
void move_log_print_thought(const LoggedMove *move, FILE *out);
// The seats' scores through the game; nothing if there are none.
void move_log_print_graph(const MoveLog *log, int players, FILE *out);
