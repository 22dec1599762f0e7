// Text as users write it: words, characters and seeds.
#pragma once

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

#include "engine/base/error.h"

// With shell-style quoting and no expansion; g_shell_parse_argv would take a # for a comment. The
// array ends in NULL, and is one block for g_free.
char **words_split(const char *text, Error *error);
// Adds words that end in NULL, each after a blank unless `text` is empty, and quoted where they
// need that, so that words_split and a shell both read them back.
void words_append(GString *text, char *const *words);

// A seed is any whole number that fits in 64 bits.
bool seed_parse(const char *text, uint64_t *seed, Error *error);

enum { UTF8_INVALID = 0xfffd };

// Reads one character and returns its length. A byte that starts none is UTF8_INVALID, of length 1.
static inline int utf8_decode(const char *text, uint32_t *code) {
    gunichar found = g_utf8_get_char_validated(text, -1);
    bool is_valid = g_unichar_validate(found);
    *code = is_valid ? found : UTF8_INVALID;
    return is_valid ? g_unichar_to_utf8(found, NULL) : 1;
}
