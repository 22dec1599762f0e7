// A plug-in's file, as far as it can be known without running any of it.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

// Whether the name ends in .c.
bool plugin_is_source(const char *path);
// A hash of the file and, for C, of the files beside it that it includes; the same on any machine.
// Refuses a name that ends in neither .c nor .so.
bool plugin_content(const char *path, uint64_t *content, Error *error);
