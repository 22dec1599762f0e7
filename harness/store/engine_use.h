// What the outside engines of a run used, and how their games ended.
#pragma once

#include "harness/store/store.h"

typedef struct {
    char *label;
    uint64_t moves, overruns, peak_memory; // the last in bytes
    double slowest_move, cpu_seconds;
} EngineUse;

typedef struct {
    EngineUse *engines; // by label
    int count;
    uint64_t resigned, adjudicated, capped; // games
} EngineUses;

// Destroy the uses whatever this returns.
bool store_load_engine_uses(Store *store, int64_t run, EngineUses *uses, Error *error);
void engine_uses_destroy(EngineUses *uses);
