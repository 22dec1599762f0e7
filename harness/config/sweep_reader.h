// A game or a player as a config writes it: a spec, or an object in which a list is a sweep.
#pragma once

#include "harness/config/reader.h"
#include "harness/config/sweep.h"

typedef struct {
    Spec spec;        // unfinished, and with its paths as written
    SweepPoint point; // the arena's
} Choice;

bool sweep_read(const Reader *reader, const cJSON *node, const Catalog *catalog, Sweep *sweep);
// One combination. Destroy choice->spec whatever this returns.
bool sweep_choose(const Reader *reader, const cJSON *node, const Sweep *sweep, int combination,
                  Choice *choice);
