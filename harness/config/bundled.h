// The configs that come with the program.
#pragma once

#include <limits.h>

#include "engine/base/error.h"

typedef struct {
    char folder[PATH_MAX];
    const char **names; // sorted, and without ".json"
    size_t count;       // 0 if the executable was moved away from them
} Bundle;

// Close it whatever this returns.
bool bundled_open(Bundle *bundle, Error *error);
void bundled_close(Bundle *bundle);

// The path to read for a CONFIG argument: itself if that file exists, or else the bundled config
// of that name. The caller frees it.
char *bundled_config_path(const char *name, Error *error);
