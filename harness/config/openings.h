// Where a match's games start: a book of positions, random plies, or both.
#pragma once

#include "harness/config/keys.h"

// Openings as they are written: positions, moves or both. NULL is no book.
typedef struct BookText BookText;

// Reads the value of `openings`.
bool openings_read(const Reader *reader, const cJSON *node, BookText **book);
// As with --position, the book's first position sets the board's size in an unfinished spec.
bool openings_set_size(const Reader *reader, const Fields *fields, const BookText *book,
                       Spec *spec);
// Gives the series the positions that the book leads to in its game, and checks its random plies.
bool openings_give(const Reader *reader, const Fields *fields, BookText *book, Series *series);
