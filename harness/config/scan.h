// The pass before cJSON: refuses what cJSON would misread or could not explain, and blanks the
// comments and trailing commas that it would refuse.
#pragma once

#include "engine/base/error.h"

enum { MAX_NESTING = 32, MAX_NUMBER_LENGTH = 60 };

// Where one value stands, as offsets into the text.
typedef struct {
    int start; // of its key, if it has one
    int value, length;
} Span;

typedef struct {
    char *strict; // plain JSON, with everything at its old offset
    Span *spans;  // of every value, in the order in which they begin
} Scan;

// `text` is from source_decode. Destroy the scan whatever this returns.
bool scan_json(Scan *scan, const char *name, const char *text, Error *error);
void scan_destroy(Scan *scan);
