// Keys that are the same for positions that mirror or turn into each other. For .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "strategies/solver/solver_hooks.h"

enum { MAX_SYMMETRIES = 48, MAX_KEY_PARTS = 16 };

// The start of a game's hooks, in place of the bare SolverHooks.
typedef struct {
    SolverHooks base;
    int count, bytes;
    Bits images[]; // [byte of a set][its value][symmetry]
} Symmetric;

// A set of cells, and what it stands for. Sets with the same meaning may trade places.
typedef struct {
    Bits cells;
    int meaning;
} KeyPart;

// Uses the symmetries of grid.h that map `kept` onto itself.
SolverHooks *VARIANT(symmetric_create)(SolverHooks base, Bits kept, Error *error);
// The key of some parts, and of `rest`, which no symmetry changes.
Key VARIANT(symmetric_key)(const SolverHooks *hooks, const KeyPart *parts, int count,
                           uint64_t rest);
