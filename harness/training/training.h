// A training: generations of self-play and learning, each ending in new weights, a rating match
// and a checkpoint.
#pragma once

#include "harness/store/summaries.h"
#include "harness/training/options.h"

typedef struct Training Training;

// Checks everything and reads the checkpoint, if there is one; writes nothing.
// The options must outlive the training.
Training *training_open(const TrainingOptions *options, Error *error);
void training_close(Training *training);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Training, training_close)

// Trains up to the first limit, and sets the last generation. On a signal it saves a checkpoint
// and fails as interrupted.
bool training_run(Training *training, Store *store, Generation *last, Error *error);
