// Where a match's games start: a book of positions, random plies, or both.
#pragma once

#include "harness/experiment/reader.h"

// Reads the value of `openings`. *book becomes NULL for null.
bool openings_read(const Reader *reader, const cJSON *node, Book **book);
// Puts the place of one of the book's positions before the error.
void openings_write_place(const Reader *reader, const cJSON *node, const Book *book, size_t index);
// Whether each position is one of this game, and unfinished.
bool openings_check_book(const Reader *reader, const cJSON *node, const Book *book,
                         const Game *game);
// Whether random games last `plies` often enough for the runner to find one. `book` may be NULL.
bool openings_check_plies(const Book *book, const Game *game, int plies, Error *error);
