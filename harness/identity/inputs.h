// The files that a run depends on: each is read once, and then watched for changes.
#pragma once

#include <stdint.h>
#include <sys/stat.h>

#include "engine/base/error.h"

typedef struct {
    char *path;
    struct stat status; // when it last had this content
    uint64_t hash;
    bool may_be_log, is_log;
} Input;

// Start from a zeroed one. It is for one thread at a time.
typedef struct {
    Input *files;
    size_t count;
} Inputs;

// The hash of the content that the file had when it was first added.
bool inputs_add(Inputs *inputs, const char *path, bool may_be_log, uint64_t *hash, Error *error);
// Fails, naming the file, if one has other content now. If it passes, the games that ended before
// the call are sound. It costs one stat a file.
bool inputs_unchanged(Inputs *inputs, Error *error);
void inputs_destroy(Inputs *inputs);
