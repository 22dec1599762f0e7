// The files that one command reads and writes, so that it can refuse to overwrite any of them.
// Paths are compared by where they lead: through links, and whether or not the file exists yet.
#pragma once

#include "engine/base/error.h"

typedef struct {
    bool written;
    bool shared;                   // may be named twice in this same way, as a database may
    const char *const *companions; // suffixes of the files that belong to it; ends in NULL
    const char *contents;          // for a folder: a pattern for the names that are written in it
} FileUse;

extern const FileUse file_read, file_written, file_database;

// Start from a zeroed one.
typedef struct {
    struct ListedFile *read, *written;
} FileList;

// Fails if the file and an earlier one are the same, and either is written. `role` names it in
// that error, as "--junit" does, and must outlive the list.
bool file_list_add(FileList *list, const char *role, const char *path, const FileUse *use,
                   Error *error);
// Adds standard output and standard error, where they go to files.
bool file_list_add_streams(FileList *list, Error *error);
void file_list_destroy(FileList *list);
