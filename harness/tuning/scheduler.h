// The scheduler of a tuning: the search batch by batch, and then the check of its best values.
#pragma once

#include "harness/runner/scheduler.h"
#include "harness/tuning/search.h"

typedef struct {
    Scheduler base;
    TuningSearch search;
} TuningScheduler;

// Destroy its search whatever this returns.
bool tuning_scheduler_init(TuningScheduler *scheduler, const Experiment *experiment, Error *error);
