// Why an experiment is not the one that a stored run played.
#pragma once

#include "harness/experiment/model.h"

// Writes the likeliest cause as the message of `change`: a file's content, a setting, or a file
// that came or went. `config` is the run's, and `files`, which may be NULL, its inputs_format.
// Call it after experiment_identity. It is false, with the message, if memory runs out.
bool changes_describe(const Experiment *experiment, const char *config, const char *files,
                      Error *change);
