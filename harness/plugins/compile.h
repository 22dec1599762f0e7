// Compiles a plug-in's C file once, and keeps the library in the cache.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

// The text of winrate.h. The program brings its own, so that the two always match.
extern const char embedded_winrate_h[];

// The library's path, for free(). `path` is absolute, and `content` is its plugin_content.
// What the compiler says goes to standard error.
char *plugin_compile(const char *path, uint64_t content, Error *error);
