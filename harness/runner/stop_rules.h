// The usual scheduler: each match plays to its limit, or until its SPRT, its precision or its
// forfeits stop it. stats/stopping.h decides that, round by round.
#pragma once

#include "harness/runner/scheduler.h"
#include "harness/store/tally_builder.h"

typedef struct {
    Scheduler scheduler;
    const Experiment *experiment;
    Shard shard; // a shard sees only some of the rounds, so `merge` decides
    bool has_allowed;
    // For each match, or NULL if none is followed. One with no rows is not followed either.
    TallyBuilder *builders;
    bool *has_changed;
    int *changed, changed_count;
} StopRules;

StopRules stop_rules_make(const Experiment *experiment, Shard shard);
// Leaves the tallies with the store, for the run's report.
void stop_rules_hand_over(StopRules *rules, Store *store, int64_t run);
void stop_rules_destroy(StopRules *rules);
// Of the games before the first missing one; NULL for a match that is not followed.
const Tally *stop_rules_tally(const StopRules *rules, int match);
