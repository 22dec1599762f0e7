// What a run's progress says: how far it is, how long it will take, and how it stands.
#pragma once

#include "harness/runner/progress.h"
#include "harness/runner/stop_rules.h"

typedef struct Status Status;

// It reads the games that are stored already, and uses its arguments until it is freed.
Status *status_begin(const Schedule *schedule, const StopRules *rules, const Scheduler *scheduler,
                     Error *error);
void status_count(Status *status, int match, const GameRecord *record);
void status_show(const Status *status, Progress *progress);
