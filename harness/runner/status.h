// What a run's progress says: how far it is, how long it will take, and how it stands.
#pragma once

#include "harness/runner/progress.h"
#include "harness/runner/stopping_scheduler.h"

typedef struct Status Status;

// It reads the games that are stored already, and uses its arguments until it is freed.
Status *status_begin(const GameQueue *queue, const StoppingScheduler *stopping,
                     const Scheduler *scheduler, Error *error);
void status_count(Status *status, int match, const GameRecord *record);
void status_show(const Status *status, Progress *progress);
