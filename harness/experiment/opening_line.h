// One opening as people keep them: a position, moves, or both, perhaps in quotes and with fields.
#pragma once

#include "engine/game.h"

// The line without its quotes, and with each character that only looks like a plain one replaced,
// such as a no-break space. The caller frees it.
char *opening_line_tidy(const char *line, Error *error);
// Where a tidy line has the rows of a board, or NULL.
const char *opening_line_board(const char *line);
// The position that a tidy line leads to.
bool opening_line_read(const Game *game, const char *line, State *state, Error *error);
