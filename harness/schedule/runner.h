// Plays a plan on worker threads and stores its games.
#pragma once

#include "harness/schedule/resume.h"
#include "harness/schedule/workers.h"

typedef struct {
    WorkerOptions workers;
    Resumption resumption;
    // Optional, and called several times a second. False interrupts the run as a signal would.
    bool (*watch)(void *context);
    void *watcher;
} RunOptions;

// Sets *id to the run's id, and returns its tallies. On a signal it saves the finished games and
// fails as interrupted.
Ledger *runner_play(Store *store, Plan *plan, const RunOptions *options, int64_t *id, Error *error);
// The checks that runner_play starts with, to refuse a run before a database is made for it.
bool runner_check(const Plan *plan, const RunOptions *options, Error *error);
