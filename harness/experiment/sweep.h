// A game or a player as a config writes it: a spec, or an object in which a list is a sweep.
#pragma once

#include "harness/experiment/reader.h"

typedef struct {
    Spec spec;        // unfinished, and with its paths as written
    SweepPoint point; // the arena's
} Choice;

// How many choices there are; refuses more than `most`.
bool sweep_count(const Reader *reader, const cJSON *node, const Catalog *catalog, int most,
                 int *count);
// One of them, with the last list running fastest. `owner` names the sweep; if it is NULL, what the
// choices have in common does. Destroy choice->spec whatever this returns.
bool sweep_choose(const Reader *reader, const cJSON *node, const Catalog *catalog,
                  const char *owner, int index, Choice *choice);
