// An engine's `git`, as a config is read.
#pragma once

#include "harness/config/reader.h"
#include "harness/config/sweep.h"

// Makes an axis of a range such as HEAD~10..HEAD.
bool commits_sweep(const Reader *reader, const cJSON *node, Sweep *sweep);
// Puts the commit's hash in place of its name, so that a branch which moves changes no run.
// The spec's `dir` must be absolute.
bool commits_pin(Spec *spec, Error *error);
