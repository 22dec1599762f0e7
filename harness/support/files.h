// Files and folders that winrate writes.
#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "engine/base/error.h"

// Makes the folders that a file of this path needs.
bool create_folders_for(const char *path, Error *error);
// Makes the folder for one kind of thing that is built once and kept, under $XDG_CACHE_HOME/winrate
// or else ~/.cache/winrate. The caller frees its path, which is absolute and ends in a slash.
char *cache_folder(const char *kind, Error *error);
// The absolute path without links, also of a file that does not exist yet. The caller frees it.
char *real_path(const char *path);
// Whether the path is that file or folder, or lies in it. Both are absolute.
bool is_within(const char *path, const char *folder);
// Where a path is now, for g_free, if it moved along when `from` became `to`; NULL if it lies
// outside the part of `from` that changed.
char *path_carry(const char *path, const char *from, const char *to);
bool is_same_inode(const struct stat *a, const struct stat *b);
bool is_same_file(const char *a, const char *b);
// Whether the path, or else the nearest folder above it that exists, takes writes. Sets errno.
bool is_writable(const char *path);

// What a command does with a path.
typedef struct {
    bool written;
    bool shared;                   // may be named twice in this same way, as a database may
    const char *const *companions; // suffixes of the files that belong to it; ends in NULL
    const char *contents;          // for a folder: a pattern for the names that are written in it
} FileUse;

extern const FileUse file_read, file_written, file_database;

// A file that a flag names for a result. The check is for before the work that leads to it.
bool output_check(const char *path, Error *error);
FILE *output_open(const char *path, Error *error);
// Fails unless the writing `was_ok` and all of it arrived.
bool output_close(FILE *out, const char *path, bool was_ok, Error *error);
