// The threads that play. Each takes its games from the queue, slow ones one at a time so that
// they hold up nobody else, and leaves their records in a batch that the writer collects.
#pragma once

#include "harness/runner/batch.h"
#include "harness/runner/options.h"

typedef struct Workers Workers;

// They use the arguments until workers_finish. The options name a scheduler.
Workers *workers_start(GameQueue *queue, int64_t run, const Experiment *experiment,
                       const RunOptions *options, Error *error);

typedef struct {
    const NewGame **games; // in the order of their ids; valid until the next collection
    size_t count;
    bool is_last; // every worker has ended
} Collection;

// Waits until a batch is full, a worker has nothing to play, or a moment has passed.
Collection workers_collect(Workers *workers);
// After the last collection. Fails if a worker did.
bool workers_finish(Workers *workers, Error *error);
