#include "harness/runner/stopping_scheduler.h"

#include <stdlib.h>

// Up to this many matches are all followed, for the progress and the report.
enum { FEW_MATCHES = 1000 };

static void note_change(StoppingScheduler *self, int match) {
    if (!self->has_changed[match])
        self->changed[self->changed_count++] = match;
    self->has_changed[match] = true;
}

static bool is_followed(const StoppingScheduler *self, int match) {
    return self->builders && self->builders[match].rows.match;
}

static bool begin(Scheduler *scheduler, Store *store, int64_t run, Error *error) {
    StoppingScheduler *self = (StoppingScheduler *)scheduler;
    const Experiment *experiment = self->experiment;
    size_t count = (size_t)experiment->match_count;
    bool follows_all = count <= FEW_MATCHES, follows_any = follows_all;
    uint64_t most_games = 0;
    for (const Match *match = experiment->matches; match < experiment->matches + count; match++) {
        follows_any |= match_may_stop(match);
        most_games += match->games ? match->games : MAX_GAMES;
    }
    if (!follows_any || self->shard.count)
        return true;
    if (!(self->builders = allocate(count, sizeof *self->builders, error)) ||
        !(self->has_changed = allocate(count, sizeof *self->has_changed, error)) ||
        !(self->changed = allocate(count, sizeof *self->changed, error)) ||
        !store_forget_rounds(store, error))
        return false;
    for (int i = 0; i < experiment->match_count; i++) {
        MatchRows rows;
        if (!follows_all && !match_may_stop(&experiment->matches[i]))
            continue;
        if (!store_match_rows(store, run, experiment, i + 1, &rows, error))
            return false;
        self->builders[i] = tally_builder_begin(&rows, true);
        note_change(self, i);
        if (most_games <= KEY_SET_MOST_KEYS &&
            !tally_builder_expect(&self->builders[i], rows.last, error))
            return false;
    }
    return true;
}

// A decision rests on what is stored, since another process may be playing the same pairing. Other
// tallies take the games as they come, which is quicker.
static bool count(Scheduler *scheduler, int match, const GameRecord *record, Error *error) {
    StoppingScheduler *self = (StoppingScheduler *)scheduler;
    if (!is_followed(self, match))
        return true;
    note_change(self, match);
    TallyBuilder *builder = &self->builders[match];
    return builder->judges ||
           (tally_builder_follow(builder, record->number - 1, error) &&
            (record->number != builder->unbroken + 1 || tally_builder_add(builder, record, error)));
}

static bool decide(Scheduler *scheduler, GameQueue *queue, Error *error) {
    StoppingScheduler *self = (StoppingScheduler *)scheduler;
    for (int i = 0; !self->has_allowed && i < self->experiment->match_count; i++)
        game_queue_allow(queue, i, MAX_GAMES);
    self->has_allowed = true;
    while (self->changed_count > 0) {
        int match = self->changed[--self->changed_count];
        TallyBuilder *builder = &self->builders[match];
        self->has_changed[match] = false;
        if (!tally_builder_follow(builder, MAX_GAMES, error) ||
            (builder->stopped && !game_queue_stop(queue, match, builder->unbroken, error)))
            return false;
    }
    return true;
}

StoppingScheduler stopping_scheduler_make(const Experiment *experiment, Shard shard) {
    return (StoppingScheduler){{begin, count, decide}, experiment, shard};
}

void stopping_scheduler_hand_over(StoppingScheduler *self, Store *store, int64_t run) {
    if (self->builders)
        store_keep_tallies(store, run, self->builders, self->experiment->match_count);
    self->builders = NULL;
}

void stopping_scheduler_destroy(StoppingScheduler *self) {
    for (int i = 0; self->builders && i < self->experiment->match_count; i++)
        tally_builder_destroy(&self->builders[i]);
    free(self->builders);
    free(self->has_changed);
    free(self->changed);
}

const Tally *stopping_scheduler_tally(const StoppingScheduler *self, int match) {
    return is_followed(self, match) ? &self->builders[match].tally : NULL;
}
