// Strings of any length, built with stdio and checked once at the end.
#pragma once

#include <stdio.h>

#include "engine/base/error.h"

typedef struct {
    FILE *out;
    char *bytes;
    size_t length;
} Text;

// The Text must stay where it is until text_finish, which returns a string for the caller to free.
bool text_begin(Text *text, Error *error);
char *text_finish(Text *text, Error *error);

char *text_printf(Error *error, const char *format, ...) PRINTF_LIKE(2);
