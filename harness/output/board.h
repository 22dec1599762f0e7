// A game as it is shown: its positions drawn in text, and the thoughts behind its moves.
#pragma once

#include <stdio.h>

#include "engine/game.h"
#include "harness/output/sink.h"
#include "harness/play/move_log.h"

// Marked cells stand in [brackets]. With `values`, each cell that has one shows that instead.
char *board_draw(const Game *game, const State *state, const float *values, bool coloured);
// Whether it is a terminal that takes colours.
bool board_is_coloured(FILE *out);
void board_print(const Game *game, const State *state, const float *values, FILE *out);
// One line: who is to move, or how the game ended.
void board_print_status(const Game *game, const State *state, FILE *out);

// The noted moves, with the columns of the view move_log.
void move_log_write(Sink *sink, const MoveLog *log);
// One move's time, score, depth, nodes and line.
void move_log_print_thought(const LoggedMove *move, FILE *out);
// The seats' scores through the game; nothing if there are none.
void move_log_print_graph(const MoveLog *log, int players, FILE *out);
