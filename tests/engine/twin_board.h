// What the twins of the games on a grid share: a board of characters, read from a position.
#pragma once

#include "tests/engine/twin.h"

typedef struct {
    int x, y, z; // from 0 at a1, in the first layer
} Spot;

// Where a spot's character is in a position, or -1 if the spot is off the board.
int twin_index(const Game *game, Spot spot);
// The character there, or 0.
char twin_at(const Game *game, const char *position, Spot spot);
// The spots in the order of the cells.
Spot twin_spot(const Game *game, int cell);
// Reads a cell's name and moves *text past it.
Spot twin_read(const char **text);
// Appends a cell's name to a move.
void twin_write(const Game *game, Spot spot, char move[MOVE_TEXT]);
// The last character: the side to move.
char *twin_side(const char *position);
// Starts the next move of a view, as an empty string.
char *twin_add_move(TwinView *view);
// The seat with the top score, or NOBODY if that is shared.
int twin_leader(const Game *game, const Outcome *outcome);

// The twin of a registered game. Fails the test if it has none.
const Twin *twin_of(const Game *game);
