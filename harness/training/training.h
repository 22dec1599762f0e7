// A training: generations of self-play and learning, each ending in new weights, a rating match
// and a checkpoint.
#pragma once

#include "harness/plugins/plugins.h"
#include "harness/store/store.h"
#include "harness/store/summaries.h"
#include "harness/training/learner.h"

typedef struct {
    const Game *game;
    Plugins *plugins;
    const char *out, *database;
    LearnerOptions learner;
    int games;            // of self-play, in one generation
    const char *opponent; // in the rating matches
    int rating_games;
    double seconds; // these two limits count earlier processes; 0 for none
    int generations;
    bool fresh, quiet;
} TrainingOptions;

// Checks everything before it writes, trains up to the first limit, and sets the last generation.
// Returns the open database. On a signal it saves a checkpoint and fails as interrupted.
Store *training_run(const TrainingOptions *options, Generation *last, Error *error);
