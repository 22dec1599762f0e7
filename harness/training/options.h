// What the `train` command asks for.
#pragma once

#include "harness/plugins/plugins.h"
#include "harness/training/learner.h"

typedef struct {
    const Game *game;
    Plugins *plugins;
    const char *out;
    LearnerOptions learner;
    int games;            // of self-play, in one generation
    const char *opponent; // in the rating matches
    int rating_games;
    double seconds; // these two limits count earlier processes; 0 for none
    int generations;
    bool fresh, quiet;
} TrainingOptions;
