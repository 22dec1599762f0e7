// The words of a spec that may name files.
#pragma once

#include <glib.h>

#include "engine/base/spec.h"

typedef enum {
    WORD_TEXT,
    WORD_PROGRAM,
    WORD_ARGUMENT, // or an option, or a variable; it counts as a file once it is read
    WORD_LISTED,   // weights, or one of `files`
} WordRole;

// Its strings are interned.
typedef struct {
    WordRole role;
    const char *text;
    size_t prefix;    // of the text before the path, as in --weights=FILE
    const char *path; // absolute; NULL for text, a program on PATH, or a file of a commit
} Word;

// `folder` is NULL for a commit, whose hash stands for all in it.
Word word_of(WordRole role, const char *text, const char *folder);
GArray *dependencies_list(const Spec *spec);
// What is left of it without those words and what changes no game, for g_free.
char *spec_settings(const Spec *spec, Error *error);

// The text of a parameter; NULL if it is not set, or if the spec has no such parameter.
const char *spec_text(const Spec *spec, const char *name);
