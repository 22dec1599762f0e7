// Rounds are dealt to the shards like cards, on through all the matches, so that each shard gets
// an equal part of the slow matches and of the quick ones.
#include "harness/runner/schedule.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"

static uint64_t round_games(const Schedule *schedule, const Gap *gap) {
    return (uint64_t)seating_round_games(&schedule->experiment->matches[gap->match]);
}

static uint64_t number_of_slot(const Schedule *schedule, const Gap *gap, uint64_t slot) {
    uint64_t size = round_games(schedule, gap);
    return (slot / size * schedule->stride + gap->phase) * size + slot % size + 1;
}

// How many of the games numbered 1 to `games` are the shard's.
static uint64_t slots_among(const Schedule *schedule, const Gap *gap, uint64_t games) {
    uint64_t size = round_games(schedule, gap), deal = size * schedule->stride;
    uint64_t rest = games % deal, before = gap->phase * size;
    return games / deal * size + (rest <= before ? 0 : rest - before < size ? rest - before : size);
}

static bool add_gap(Schedule *schedule, Gap gap, Error *error) {
    if (gap.next >= gap.end)
        return true;
    if (schedule->gap_count == schedule->capacity) {
        size_t capacity = 2 * schedule->capacity + 16;
        Gap *gaps = reallocarray(schedule->gaps, capacity, sizeof *gaps);
        if (!gaps)
            return error_memory(error);
        schedule->gaps = gaps;
        schedule->capacity = capacity;
    }
    schedule->gaps[schedule->gap_count++] = gap;
    return true;
}

typedef struct {
    Schedule *schedule;
    Gap rest;
    uint64_t stored;
} Search;

static bool skip_stored(void *context, const GameRecord *record, Error *error) {
    Search *search = context;
    Gap before = search->rest;
    before.end = slots_among(search->schedule, &before, record->number - 1);
    if (number_of_slot(search->schedule, &before, before.end) != record->number)
        return true; // another shard's
    search->stored++;
    search->rest.next = before.end + 1;
    return add_gap(search->schedule, before, error);
}

bool schedule_load(Schedule *schedule, Store *store, int64_t run, const Experiment *experiment,
                   Shard shard, Error *error) {
    uint64_t stride = shard.count ? (uint64_t)shard.count : 1;
    uint64_t phase = shard.count ? (uint64_t)shard.index - 1 : 0;
    *schedule = (Schedule){.experiment = experiment, .stride = stride};
    for (int i = 0; i < experiment->match_count; i++) {
        const Match *match = &experiment->matches[i];
        uint64_t games = match->games ? match->games : MAX_GAMES;
        Search search = {schedule, {.match = i, .phase = phase}};
        search.rest.end = slots_among(schedule, &search.rest, games);
        if (!store_visit_games(store, run, i + 1, 1, games, skip_stored, &search, error) ||
            !add_gap(schedule, search.rest, error))
            return false;
        schedule->stored += search.stored;
        schedule->missing += match->games ? search.rest.end - search.stored : 0;
        schedule->endless |= !match->games;
        phase = (phase + stride - (seating_round(match, games) + 1) % stride) % stride;
    }
    return true;
}

void schedule_destroy(Schedule *schedule) {
    free(schedule->gaps);
}

bool schedule_is_empty(Schedule *schedule) {
    for (; schedule->current < schedule->gap_count; schedule->current++)
        if (schedule->gaps[schedule->current].next < schedule->gaps[schedule->current].end)
            return false;
    return true;
}

bool schedule_next(Schedule *schedule, Fixture *fixture) {
    if (schedule_is_empty(schedule))
        return false;
    Gap *gap = &schedule->gaps[schedule->current];
    *fixture = (Fixture){gap->match, number_of_slot(schedule, gap, gap->next++)};
    schedule->missing -= schedule->experiment->matches[gap->match].games > 0;
    return true;
}

void schedule_drop(Schedule *schedule, int match) {
    schedule->endless = false;
    for (size_t i = schedule->current; i < schedule->gap_count; i++) {
        Gap *gap = &schedule->gaps[i];
        bool limited = schedule->experiment->matches[gap->match].games > 0;
        if (gap->match == match) {
            schedule->missing -= limited ? gap->end - gap->next : 0;
            gap->next = gap->end;
        }
        schedule->endless |= !limited && gap->next < gap->end;
    }
}

void schedule_mark_shards(const Schedule *schedule, int shards, bool *owes) {
    const Match *matches = schedule->experiment->matches;
    uint64_t dealt = 0; // rounds, before this gap's match
    int counted = 0;
    for (size_t i = schedule->current; i < schedule->gap_count; i++) {
        const Gap *gap = &schedule->gaps[i];
        for (; counted < gap->match; counted++)
            dealt += seating_round(&matches[counted], matches[counted].games) + 1;
        uint64_t size = round_games(schedule, gap), first = gap->next / size;
        for (uint64_t round = first;
             gap->next < gap->end && round * size < gap->end && round - first < (uint64_t)shards;
             round++)
            owes[(dealt + round) % (uint64_t)shards] = true;
    }
}
