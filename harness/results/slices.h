// Parts games by one of their facts: by each value, or each quarter of the range of many numbers.
#pragma once

#include <glib.h>

#include "harness/play/record.h"

typedef struct {
    const char *key;
    char *label;      // the value, or LOW..HIGH
    double low, high; // NAN where the values are not all numbers
} Slice;

// The value of a fact of the game, for g_free; or NULL.
char *record_fact(const GameRecord *record, const char *key);
// In order, from the set of the values that occur.
GArray *slices_new(const char *key, GHashTable *values, Error *error);
bool slice_has(const Slice *slice, const GameRecord *record);
