// Where a match's games start: a book of positions, random plies, or both.
#pragma once

#include "harness/config/reader.h"

// Reads the value of `openings`. *book becomes NULL for null.
bool openings_read(const Reader *reader, const cJSON *node, BookText **book);
// As with --position, the book's first position sets the board's size in an unfinished spec.
bool openings_set_size(const Reader *reader, const cJSON *node, const BookText *book, Spec *spec);
// The unfinished positions that the book's lines lead to in this game. NULL stays NULL.
bool openings_for_game(const Reader *reader, const cJSON *node, BookText *book, const Game *game,
                       BookText **positions);
// Gives the series those positions, or none.
void openings_give(Plan *plan, BookText *positions, Series *series);
// Whether random games last `plies` often enough for the runner to find one. `book` may be NULL.
bool openings_check_plies(const BookText *book, const Game *game, int plies, Error *error);
