// Every combination of some values of a game's or a player's settings.
#pragma once

#include "engine/base/spec.h"

enum { MAX_AXES = 64, MAX_COMBINATIONS = 1000 };

// A parameter, or one of the NAME=VALUE words of a parameter such as an engine's `options`.
typedef struct {
    const char *parameter;
    const char *option; // or NULL
} Setting;

typedef struct {
    Setting setting;
    const char *const *values;
    int count;
} Axis;

// It owns nothing. Start with no axis and a count of 1.
typedef struct {
    const Catalog *catalog;
    const char *common; // a spec of all that is not swept
    Axis axes[MAX_AXES];
    int axis_count;
    int count; // of combinations
} Sweep;

bool sweep_add(Sweep *sweep, Axis axis, Error *error);
// An axis's value in one combination; the last axis runs fastest.
const char *sweep_value(const Sweep *sweep, int axis, int combination);
// An unfinished spec. Destroy it whatever this returns.
bool sweep_spec(const Sweep *sweep, int combination, Spec *spec, Error *error);
