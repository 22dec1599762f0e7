// Words with shell-style quoting and no expansion. g_shell_parse_argv splits differently: it takes
// a # for the start of a comment, and refuses a backslash at the end.
#pragma once

#include <glib.h>
#include <stdio.h>

#include "engine/base/error.h"

// An array that ends in NULL, in one block for free().
char **words_split(const char *text, Error *error);
// Prints one word, quoted if it needs that, so that words_split and a shell both read it back.
void words_print(const char *word, FILE *out);
// The same for words that end in NULL, each after a blank unless `text` is empty.
void words_append(GString *text, char *const *words);
