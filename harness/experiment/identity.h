// What decides whether two runs are of the same experiment.
#pragma once

#include "harness/experiment/model.h"

// A hash of all that experiment_to_json says but the description, with each file's content in place
// of its path: weights, an engine's executable, its arguments that name files, and its `files`.
bool experiment_identity(const Experiment *experiment, uint64_t *identity, Error *error);
