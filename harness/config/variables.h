// A config's `variables`. The experiment is read once for each combination of their values, which
// take the place of {NAME} in its games and players.
#pragma once

#include "harness/config/reader.h"

enum { MAX_VARIABLES = 16, MAX_COMBINATIONS = 1000 };

// A set of variables has a bit for each.
struct Variables {
    const cJSON *lists[MAX_VARIABLES], *values[MAX_VARIABLES]; // each one's list, and its value now
    int count, combinations;
    unsigned used;       // so far, anywhere
    GHashTable *lineups; // the matches so far
};

// Gives each its first value. The node may be NULL.
bool variables_read(const Reader *reader, const cJSON *node);
// The last one runs fastest.
void variables_advance(Variables *variables);
bool variables_check_used(const Reader *reader);

// These add the variables that they replace to `used`.
char *variables_fill_text(const Variables *variables, const char *text, unsigned *used);
// A copy of the node. Text that is only "{NAME}" gets the value's type.
cJSON *variables_fill(Variables *variables, const cJSON *node, unsigned *used);
