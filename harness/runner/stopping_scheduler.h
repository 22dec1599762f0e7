// The usual scheduler: each match plays to its limit, or until its SPRT, its precision or its
// forfeits stop it. stats/stopping.h decides that, round by round.
#pragma once

#include "harness/runner/scheduler.h"
#include "harness/store/tally_builder.h"

typedef struct {
    Scheduler base;
    const Experiment *experiment;
    Shard shard; // a shard sees only some of the rounds, so `merge` decides
    bool has_allowed;
    // For each match, or NULL if none is followed. One with no rows is not followed either.
    TallyBuilder *builders;
    bool *has_changed;
    int *changed, changed_count;
} StoppingScheduler;

StoppingScheduler stopping_scheduler_make(const Experiment *experiment, Shard shard);
// Leaves the tallies with the store, for the run's report.
void stopping_scheduler_hand_over(StoppingScheduler *self, Store *store, int64_t run);
void stopping_scheduler_destroy(StoppingScheduler *self);
// Of the games before the first missing one; NULL for a match that is not followed.
const Tally *stopping_scheduler_tally(const StoppingScheduler *self, int match);
