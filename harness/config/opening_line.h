// Positions and moves as people write them, in a book, after a flag or at the prompt. Each word is
// played, is a remark of a kind that docs/config.md lists, or is an error.
#pragma once

#include "strategies/live_game.h"

// The line without its quotes, and with each character that only looks like a plain one replaced,
// such as a no-break space. The caller frees it.
char *opening_line_tidy(const char *line);
// Where a tidy line has the rows of a board, or NULL.
const char *opening_line_board(const char *line);
// Plays a tidy line, which holds a position, moves, or both.
bool opening_line_read(const Game *game, const char *line, LiveGame *live, Error *error);
// For a game whose rules only its engines know: a tidy line with `startpos moves` before bare
// moves. The caller frees it.
char *opening_line_for_engines(const char *line, Error *error);

// A position alone, in any of the game's spellings.
bool opening_line_position(const Game *game, const char *text, State *state, Error *error);
// Plays the moves of any text, or else none of them.
bool opening_line_play(LiveGame *live, const char *text, Error *error);
