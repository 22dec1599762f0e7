#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "engine/base/error.h"

// Makes the folders that a file of this path needs.
bool create_folders_for(const char *path, Error *error);
// The absolute path without links, also of a file that does not exist yet. The caller frees it.
char *real_path(const char *path, Error *error);
bool is_same_inode(const struct stat *a, const struct stat *b);
bool is_same_file(const char *a, const char *b);
// Whether the path, or else the nearest folder above it that exists, takes writes. Sets errno.
bool is_writable(const char *path);

// A file that a flag names for a result. The check is for before the work that leads to it.
bool output_check(const char *path, Error *error);
FILE *output_open(const char *path, Error *error);
// Fails unless the writing `was_ok` and all of it arrived.
bool output_close(FILE *out, const char *path, bool was_ok, Error *error);
