// A position drawn in text.
#pragma once

#include <stdio.h>

#include "engine/game.h"
#include "harness/play/record.h"

// Marked cells stand in [brackets]. With `values`, each cell that has one shows that instead.
char *board_draw(const Game *game, const State *state, const float *values, bool coloured);
// Whether it is a terminal that takes colours.
bool board_is_coloured(FILE *out);
void board_print(const Game *game, const State *state, const float *values, FILE *out);
// One line: who is to move, or how the game ended.
void board_print_status(const Game *game, const State *state, FILE *out);
