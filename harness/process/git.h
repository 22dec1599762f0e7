// Commits of a git repository, each built once in winrate's cache.
#pragma once

#include <limits.h>

#include "engine/base/error.h"

typedef struct {
    char hash[72];
    char repository[PATH_MAX]; // its .git folder
    char top[PATH_MAX];        // of its working tree
    char prefix[PATH_MAX];     // from the top to the folder that was asked
} Commit;

// These three only read the repository at `folder`.
bool git_find(const char *folder, const char *reference, Commit *commit, Error *error);
// The short hashes of OLD..NEW along first parents, the oldest first and each ending its line. The
// caller frees them.
char *git_list(const char *folder, const char *range, Error *error);
// Whether it is the commit checked out there, and tracked files have been edited since.
bool git_has_edits(const char *folder, const Commit *commit);

// Checks the commit out and has `sh` run `command`, which may be NULL, unless that was done before.
// Returns the folder that stands for the prefix, for the caller to free. Threads and processes may
// ask for the same build at once. A `name` is announced on standard error if there is work to do.
char *git_build(const Commit *commit, const char *command, const char *name, Error *error);
