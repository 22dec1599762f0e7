// Text files as people save them.
#pragma once

#include "engine/base/error.h"

enum { MAX_SOURCE_MIB = 16 };

// Valid UTF-8, less its byte order mark, and with lines that end in '\n'.
// The caller frees the result.
char *source_read(const char *path, Error *error);
char *source_decode(const char *name, const char *bytes, size_t length, Error *error);

typedef struct {
    int line, column; // from 1, in characters
} Place;

Place source_place(const char *text, const char *at);
