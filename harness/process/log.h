// The end of what a program wrote on one stream.
#pragma once

#include "engine/base/error.h"

// Start from a zeroed one.
typedef struct {
    char bytes[1000]; // two of these, the second shortened, fit in an Error after its reason
    size_t length;
} Log;

void log_add(Log *log, const char *bytes, size_t count);
// Adds the last `most` bytes to the message, as "; its NAME ends: ...", unless there are none.
void log_explain(const Log *log, const char *name, size_t most, Error *error);
// Puts ? for the control characters but tab and line feed, and for what is not UTF-8. Returns
// whether the text was printable already.
bool make_printable(char *text);
