#pragma once

#include "engine/base/error.h"

// Makes the folders that a file of this path needs.
bool create_folders_for(const char *path, Error *error);
// The absolute path without links, also of a file that does not exist yet. The caller frees it.
char *real_path(const char *path, Error *error);
bool is_same_file(const char *a, const char *b);
// Whether the path, or else the nearest folder above it that exists, takes writes. Sets errno.
bool is_writable(const char *path);
