#include "harness/runner/stop_rules.h"

#include <stdlib.h>

#include "harness/store/tally_builder.h"

typedef struct FollowedMatch {
    TallyBuilder builder;
    bool changed;
} FollowedMatch;

static void note_change(StopRules *rules, int match) {
    if (!rules->matches[match]->changed)
        rules->changed[rules->changed_count++] = match;
    rules->matches[match]->changed = true;
}

static bool begin(Scheduler *scheduler, Store *store, int64_t run, Error *error) {
    StopRules *rules = (StopRules *)scheduler;
    const Experiment *experiment = rules->experiment;
    size_t count = (size_t)experiment->match_count;
    if (!(rules->matches = allocate(count, sizeof(FollowedMatch *), error)) ||
        !(rules->changed = allocate(count, sizeof *rules->changed, error)) ||
        !store_forget_rounds(store, error))
        return false;
    for (int i = 0; i < experiment->match_count && !rules->shard.count; i++) {
        MatchRows rows;
        if (!rules->tallies_all && !match_may_stop(&experiment->matches[i]))
            continue;
        if (!store_match_rows(store, run, experiment, i + 1, &rows, error) ||
            !(rules->matches[i] = allocate(1, sizeof(FollowedMatch), error)))
            return false;
        rules->matches[i]->builder = tally_builder_begin(&rows, true);
        note_change(rules, i);
    }
    return true;
}

// A decision rests on what is stored, since another process may be playing the same pairing. Other
// tallies take the games as they come, which is quicker.
static bool count(Scheduler *scheduler, int match, const GameRecord *record, Error *error) {
    StopRules *rules = (StopRules *)scheduler;
    if (!rules->matches[match])
        return true;
    note_change(rules, match);
    TallyBuilder *builder = &rules->matches[match]->builder;
    return builder->judges ||
           (tally_builder_follow(builder, record->number - 1, error) &&
            (record->number != builder->unbroken + 1 || tally_builder_add(builder, record, error)));
}

static bool decide(Scheduler *scheduler, Schedule *schedule, Error *error) {
    StopRules *rules = (StopRules *)scheduler;
    for (int i = 0; !rules->has_allowed && i < rules->experiment->match_count; i++)
        schedule_allow(schedule, i, MAX_GAMES);
    rules->has_allowed = true;
    while (rules->changed_count > 0) {
        int match = rules->changed[--rules->changed_count];
        TallyBuilder *builder = &rules->matches[match]->builder;
        rules->matches[match]->changed = false;
        if (!tally_builder_follow(builder, MAX_GAMES, error) ||
            (builder->stopped && !schedule_stop(schedule, match, builder->unbroken, error)))
            return false;
    }
    return true;
}

StopRules stop_rules_make(const Experiment *experiment, Shard shard, bool tallies_all) {
    return (StopRules){{begin, count, decide}, experiment, shard, tallies_all};
}

void stop_rules_destroy(StopRules *rules) {
    for (int i = 0; rules->matches && i < rules->experiment->match_count; i++) {
        if (rules->matches[i])
            tally_builder_destroy(&rules->matches[i]->builder);
        free(rules->matches[i]);
    }
    free(rules->matches);
    free(rules->changed);
}

const Tally *stop_rules_tally(const StopRules *rules, int match) {
    return rules->matches && rules->matches[match] ? &rules->matches[match]->builder.tally : NULL;
}
