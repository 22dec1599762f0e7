// A game or a player as it is written, in a spec or in an object. Each parameter's value is a
// scalar, a list or a range, and the lists multiply.
#pragma once

#include "harness/config/variables.h"

enum { MAX_AXES = 64 };

// The list of a parameter, or of one NAME=VALUE word of a parameter such as an engine's `options`.
typedef struct {
    int parameter;
    const char *option; // or NULL
    GPtrArray *values;  // each in its one spelling
} Axis;

// Start from one that is zeroed but for what it allows.
typedef struct {
    bool has_slashes;  // a/b/c in a spec is a list
    bool has_ranges;   // LOW..HIGH is a range, which stays as the value's text; nothing is a list
    bool has_label;    // a spec may be LABEL=SPEC
    const char *label; // that it had, which the plan keeps; or NULL
    Spec common;       // all but the lists; unfinished, and with its paths as written
    cJSON *filled;     // the node with the variables' values
    unsigned used;     // the variables in it
    Axis axes[MAX_AXES];
    int axis_count;
    int count; // of combinations
} Sweep;

void sweep_clear(Sweep *sweep);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sweep, sweep_clear)

bool sweep_read(const Reader *reader, const cJSON *node, const Catalog *catalog, Sweep *sweep);
bool sweep_read_text(Sweep *sweep, const Catalog *catalog, const char *text, Error *error);
// Makes a list, which ends in NULL, of a parameter that has one value or none.
bool sweep_add_list(Sweep *sweep, int parameter, char *const *values, Error *error);

// One combination, unfinished. The last axis runs fastest.
Spec sweep_spec(const Sweep *sweep, int combination);
const char *sweep_value(const Sweep *sweep, int axis, int combination);
// Its values and then its variables', ending in one without an owner; NULL if there are none.
const Swept *sweep_point(const Reader *reader, const Sweep *sweep, int combination,
                         const char *owner);

// Whether a value is meant as a range, and is not a path, say.
bool range_is_meant(const char *text);
bool range_is_switch(const char *text);
// It is whole if both its ends are written that way. range->name is for errors.
bool range_parse(const char *text, TunedRange *range, Error *error);
