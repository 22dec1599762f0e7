// A training's memory on disk. It is in this machine's own layout: the weights are what travels.
#pragma once

#include "harness/store/summaries.h"
#include "harness/training/learner.h"
#include "harness/training/workspace.h"

typedef struct {
    uint64_t id;
    int generation;        // the one in the making; 0 is the untrained network, which is only rated
    uint64_t games_before; // of self-play, in earlier generations
    double seconds;
    Generation latest; // the last one rated
} TrainingState;

// `settings` are the arguments that must not change within a training.
bool checkpoint_save(Workspace *workspace, const char *settings, TrainingState *state,
                     Learner *learner, Error *error);
// Into a new learner. The replay buffer holds raw states, so that of another build is left out.
bool checkpoint_load(const Workspace *workspace, const char *settings, TrainingState *state,
                     Learner *learner, Error *error);
