// The threads that play. Each takes its games from the scheduler, slow ones one at a time so that
// they hold up nobody else, and leaves their records in a batch that the writer collects.
#pragma once

#include "harness/schedule/scheduler.h"

typedef struct {
    int threads;
    bool record_moves; // of built-in players too
    bool pin;          // each worker to a CPU
    const char *logs;  // a folder for a file about each game; or NULL
} WorkerOptions;

typedef struct Workers Workers;

// They use the arguments until workers_finish. `steering` may be NULL.
Workers *workers_start(Scheduler *scheduler, const Steering *steering, int64_t run,
                       const WorkerOptions *options, Error *error);
// Waits until a batch is full, a worker has nothing to play, or a moment has passed. Fills `spans`
// with GameSpans that last until the next call, and tells whether any worker is left.
bool workers_collect(Workers *workers, GArray *spans);
// After the last collection. Fails if a worker did.
bool workers_finish(Workers *workers, Error *error);
