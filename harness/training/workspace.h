// The files of a training. Each is replaced whole or not at all, and only if winrate wrote it.
//
//     OUT                           the weights
//     OUT.training/                 locked while a training runs
//     OUT.training/checkpoint       all that it needs to resume
//     OUT.training/winrate.partial  a file on its way to one of those two places
#pragma once

#include "engine/base/error.h"

typedef enum { FILE_WEIGHTS, FILE_CHECKPOINT, WORKSPACE_FILES } WorkspaceFile;

#define CHECKPOINT_MAGIC "winrate training" // as long as WEIGHTS_MAGIC

typedef struct {
    char *paths[WORKSPACE_FILES], *folder, *partial;
    bool found[WORKSPACE_FILES]; // when it was opened
    int lock;                    // the folder's descriptor, or -1
} Workspace;

// Checks the place and writes nothing. Close it even if this fails.
bool workspace_open(Workspace *workspace, const char *out, Error *error);
void workspace_close(Workspace *workspace);

typedef struct {
    void *bytes;
    size_t size;
} Piece;

bool workspace_write(Workspace *workspace, WorkspaceFile file, const Piece *pieces, int count,
                     Error *error);
