// What games on a grid share: cell names, position text and symmetries.
// cell = (layer * rows + row) * columns + column, with row 0 at the bottom.
#pragma once

#include "engine/game.h"

static inline void grid_init(Game *game, int columns, int rows, int layers) {
    game->columns = columns;
    game->rows = rows;
    game->layers = layers;
    game->cells = columns * rows * layers;
}

// Writes `a1`, or `a1.1` with layers, and a terminator. Returns the length, at most 5.
static inline int grid_format_cell(const Game *game, int cell, char *text) {
    int line = cell / game->columns;
    int row = (game->layers > 1 ? line % game->rows : line) + 1, length = 0;
    text[length++] = (char)('a' + cell % game->columns);
    if (row >= 10)
        text[length++] = '1';
    text[length++] = (char)('0' + row % 10);
    if (game->layers > 1) {
        text[length++] = '.';
        text[length++] = (char)('1' + line / game->rows);
    }
    text[length] = '\0';
    return length;
}

// Reads a cell's name and moves *text past it.
bool grid_parse_cell(const Game *game, const char **text, int *cell, Error *error);
// The same for a name that must end the text.
bool grid_parse_last_cell(const Game *game, const char *text, int *cell, Error *error);

// GameOps.format_move and GameOps.move_slots for a game whose moves are cells.
int grid_format_cell_move(const Game *game, Move move, char text[MOVE_TEXT]);
int grid_cell_move_slots(const Game *game, Move move, int slots[2]);

// A position is its rows from the top joined by `/`, layers from the first joined by `|`, a blank
// and the side to move. `signs` and `sides` list the characters allowed; either case is read, and
// `cells` gets them as spelled in `signs`.
bool grid_parse_position(const Game *game, const char *text, const char *signs, const char *sides,
                         char cells[MAX_CELLS], int *seat, Error *error);
void grid_format_position(const Game *game, const char cells[MAX_CELLS], char side,
                          char text[POSITION_TEXT]);
// Sets an unfinished spec's `size`, and `cube`, where it has them, from a position.
bool grid_size_from_position(Spec *spec, const char *position, Error *error);

// The board's mirrorings and turns: 4 for an oblong, 8 for a square, 48 for a cube; 0 moves
// nothing.
int grid_symmetry_count(const Game *game);
int grid_symmetric_cell(const Game *game, int symmetry, int cell);
