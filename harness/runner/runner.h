// Plays an experiment on worker threads and stores its games.
#pragma once

#include "harness/runner/scheduler.h"

typedef enum { RESUME_IF_UNFINISHED, RESUME_NEVER, RESUME_ONLY } Resume;

typedef struct {
    int threads;
    Shard shard;
    Resume resume;
    bool quiet;           // no progress and no notices
    Scheduler *scheduler; // NULL to play each match to its limit, or until its own rule stops it
    // Optional, and called several times a second. False interrupts the run as a signal would.
    bool (*watch)(void *context);
    void *watcher;
} RunOptions;

// Sets *run to the run's id. On a signal it saves the finished games and fails as interrupted.
bool runner_play(Store *store, const Experiment *experiment, const RunOptions *options,
                 int64_t *run, Error *error);
// The checks that runner_play starts with, to refuse a run before a database is made for it.
bool runner_check(const Experiment *experiment, const RunOptions *options, Error *error);
