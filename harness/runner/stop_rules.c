#include "harness/runner/stop_rules.h"

#include <stdlib.h>

// Up to this many matches are all followed, for the progress and the report.
enum { FEW_MATCHES = 1000 };

static void note_change(StopRules *rules, int match) {
    if (!rules->has_changed[match])
        rules->changed[rules->changed_count++] = match;
    rules->has_changed[match] = true;
}

static bool is_followed(const StopRules *rules, int match) {
    return rules->builders && rules->builders[match].rows.match;
}

static bool begin(Scheduler *scheduler, Store *store, int64_t run, Error *error) {
    StopRules *rules = (StopRules *)scheduler;
    const Experiment *experiment = rules->experiment;
    size_t count = (size_t)experiment->match_count;
    bool follows_all = count <= FEW_MATCHES, follows_any = follows_all;
    uint64_t most_games = 0;
    for (const Match *match = experiment->matches; match < experiment->matches + count; match++) {
        follows_any |= match_may_stop(match);
        most_games += match->games ? match->games : MAX_GAMES;
    }
    if (!follows_any || rules->shard.count)
        return true;
    if (!(rules->builders = allocate(count, sizeof *rules->builders, error)) ||
        !(rules->has_changed = allocate(count, sizeof *rules->has_changed, error)) ||
        !(rules->changed = allocate(count, sizeof *rules->changed, error)) ||
        !store_forget_rounds(store, error))
        return false;
    for (int i = 0; i < experiment->match_count; i++) {
        MatchRows rows;
        if (!follows_all && !match_may_stop(&experiment->matches[i]))
            continue;
        if (!store_match_rows(store, run, experiment, i + 1, &rows, error))
            return false;
        rules->builders[i] = tally_builder_begin(&rows, true);
        note_change(rules, i);
        if (most_games <= KEY_SET_MOST_KEYS &&
            !tally_builder_expect(&rules->builders[i], rows.last, error))
            return false;
    }
    return true;
}

// A decision rests on what is stored, since another process may be playing the same pairing. Other
// tallies take the games as they come, which is quicker.
static bool count(Scheduler *scheduler, int match, const GameRecord *record, Error *error) {
    StopRules *rules = (StopRules *)scheduler;
    if (!is_followed(rules, match))
        return true;
    note_change(rules, match);
    TallyBuilder *builder = &rules->builders[match];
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
        TallyBuilder *builder = &rules->builders[match];
        rules->has_changed[match] = false;
        if (!tally_builder_follow(builder, MAX_GAMES, error) ||
            (builder->stopped && !schedule_stop(schedule, match, builder->unbroken, error)))
            return false;
    }
    return true;
}

StopRules stop_rules_make(const Experiment *experiment, Shard shard) {
    return (StopRules){{begin, count, decide}, experiment, shard};
}

void stop_rules_hand_over(StopRules *rules, Store *store, int64_t run) {
    if (rules->builders)
        store_keep_tallies(store, run, rules->builders, rules->experiment->match_count);
    rules->builders = NULL;
}

void stop_rules_destroy(StopRules *rules) {
    for (int i = 0; rules->builders && i < rules->experiment->match_count; i++)
        tally_builder_destroy(&rules->builders[i]);
    free(rules->builders);
    free(rules->has_changed);
    free(rules->changed);
}

const Tally *stop_rules_tally(const StopRules *rules, int match) {
    return is_followed(rules, match) ? &rules->builders[match].tally : NULL;
}
