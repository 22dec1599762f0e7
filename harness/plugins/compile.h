// A plug-in's file: what it is made of, and its library, which is compiled once and then cached.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

// The text of winrate.h. The program brings its own, so that the two always match.
extern const char embedded_winrate_h[];

// In both, `path` is absolute and what the compiler says goes to standard error.

// A hash of the file and, for C, of the user's headers that it includes; the same in any folder and
// on any machine. Runs none of its code. Refuses a name that ends in neither .c nor .so.
bool plugin_content(const char *path, uint64_t *content, Error *error);
// The library, for dlclose(). `content` is its plugin_content; `is_large` defines WINRATE_LARGE.
void *plugin_open(const char *path, uint64_t content, bool is_large, Error *error);
