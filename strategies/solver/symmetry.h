// Keys that are the same for positions that mirror or turn into each other. For .bits.c files.
#pragma once

#include "engine/bits.h"
#include "strategies/solver/insight.h"

enum { MAX_SYMMETRIES = 48, MAX_LAYERS = 16 };

// The start of a game's insight, in place of the bare Insight.
typedef struct {
    Insight base;
    int count, bytes;
    Bits images[]; // [byte of a set][its value][symmetry]
} Symmetric;

// A set of cells, and what it stands for. Sets with the same meaning may trade places.
typedef struct {
    Bits cells;
    int meaning;
} Layer;

// Uses the symmetries of grid.h that map `kept` onto itself.
Insight *VARIANT(symmetric_create)(Insight base, Bits kept, Error *error);
// The key of some layers, and of `rest`, which no symmetry changes.
Key VARIANT(symmetric_key)(const Insight *insight, const Layer *layers, int count, uint64_t rest);
