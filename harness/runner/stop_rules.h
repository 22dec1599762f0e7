// The usual scheduler: each match plays to its limit, or until its SPRT, its precision or its
// forfeits stop it. stats/stopping.h decides that, round by round.
#pragma once

#include "harness/runner/scheduler.h"
#include "harness/stats/tally.h"

typedef struct {
    Scheduler scheduler;
    const Experiment *experiment;
    Shard shard;      // a shard sees only some of the rounds, so `merge` decides
    bool tallies_all; // also the matches that nothing stops, for their progress
    bool has_allowed;
    struct FollowedMatch **matches; // NULL where there is nothing to follow
    int *changed, changed_count;
} StopRules;

StopRules stop_rules_make(const Experiment *experiment, Shard shard, bool tallies_all);
void stop_rules_destroy(StopRules *rules);
// Of the games before the first missing one; NULL for a match that is not followed.
const Tally *stop_rules_tally(const StopRules *rules, int match);
