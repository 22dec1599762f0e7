// The end of what an engine wrote on standard error.
#pragma once

#include "engine/base/error.h"

// Start from a zeroed one.
typedef struct {
    char bytes[1200]; // fits in an Error, after the reason for a forfeit
    size_t length;
} Log;

// Reads once; false at the end of the stream, or if nothing is waiting.
bool log_fill(Log *log, int descriptor);
// Adds the log to the message, and makes the whole of it printable UTF-8.
void log_explain(const Log *log, Error *error);
