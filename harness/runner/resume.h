// Decides which stored run a command plays: an unfinished one, or a new one.
#pragma once

#include "harness/runner/options.h"

// Claims the run, unless *finished says that there is nothing left to play.
bool resume_or_start_run(Store *store, const Experiment *experiment, const RunOptions *options,
                         int64_t *run, bool *finished, Error *error);
