// Plays an experiment on worker threads and stores its games.
#pragma once

#include "harness/runner/options.h"

// Sets *run to the run's id. On a signal it saves the finished games and fails as interrupted.
bool runner_play(Store *store, const Experiment *experiment, const RunOptions *options,
                 int64_t *run, Error *error);
// The checks that runner_play starts with, to refuse a run before a database is made for it.
bool runner_check(const Experiment *experiment, const RunOptions *options, Error *error);
