// The files of a training. Each is replaced whole or not at all, and only if winrate wrote it.
//
//     OUT                           the weights
//     OUT.training/                 locked while a training runs
//     OUT.training/checkpoint       all that it needs to resume
//     OUT.training/winrate.partial  a file on its way to one of those two places
#pragma once

#include "harness/store/summaries.h"
#include "harness/training/learner.h"

typedef enum { FILE_WEIGHTS, FILE_CHECKPOINT, WORKSPACE_FILES } WorkspaceFile;

typedef struct {
    char *settings; // the arguments that must not change within a training
    char *paths[WORKSPACE_FILES], *folder, *partial;
    bool found[WORKSPACE_FILES]; // when it was opened
    int lock;                    // the folder's descriptor, or -1
} Workspace;

// Start from a zeroed one with `settings`, which it takes. This checks the place and writes
// nothing. Close it even if this fails.
bool workspace_open(Workspace *workspace, const char *out, Error *error);
void workspace_close(Workspace *workspace);

typedef struct {
    uint64_t id;
    int generation;        // the one in the making; 0 is the untrained network, which is only rated
    uint64_t games_before; // of self-play, in earlier generations
    double seconds;
    Generation latest; // the last one rated
} TrainingState;

bool workspace_save_weights(Workspace *workspace, const Learner *learner, Error *error);
// The checkpoint is in this machine's own layout: the weights are what travels.
bool workspace_save(Workspace *workspace, TrainingState *state, Learner *learner, Error *error);
// Into a new learner. The replay buffer holds raw states, so that of another build is left out.
bool workspace_load(const Workspace *workspace, TrainingState *state, Learner *learner,
                    Error *error);
