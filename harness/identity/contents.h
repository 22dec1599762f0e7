// What a path holds, as a row of a manifest. The rows' strings are interned.
#pragma once

#include "harness/plan/plan.h"

// In place of a hash. Databases keep these.
enum {
    CONTENT_MISSING = 1,
    CONTENT_OTHER,   // a folder, or something whose bytes do not count
    CONTENT_WRITTEN, // by the reader, so it may hold anything
    CONTENT_UNKNOWN,
};

// Before the name of a program that is looked up.
#define ON_PATH "$PATH/"

// Keeps the rows by their stamps, so that each file is read once.
GHashTable *contents_new(void);
// What the path held when it had this stamp, or now for 0; unknown if that can no longer be told.
PlanFile contents_look(GHashTable *known, const char *path, uint64_t stamp);
// "/NAME/NAME/"; NULL for no folder, or a huge one.
const char *contents_list(const char *folder);
// " NAME=HASH" for each inherited variable that a command spells, or that its interpreter may read.
const char *variables_of_command(const char *command);
