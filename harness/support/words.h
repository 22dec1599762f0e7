// Words with shell-style quoting and no expansion. poptParseArgvString splits differently: it
// drops empty words, accepts an open quote, and reads backslashes within single quotes.
#pragma once

#include <stdio.h>

#include "engine/base/error.h"

// An array that ends in NULL, in one block for free().
char **words_split(const char *text, Error *error);
// Cuts the blanks off both ends, in place.
char *words_trim(char *text);
// Prints one word, quoted if it needs that, so that words_split and a shell both read it back.
void words_print(const char *word, FILE *out);
