// The games that a run, or one shard of it, still has to play, in the order of their numbers.
#pragma once

#include "harness/store/store.h"

typedef struct {
    int match; // an index, from 0
    uint64_t number;
} Fixture;

// A shard counts its own games of a match from 0, as slots; a gap is a range of missing ones.
typedef struct {
    int match;
    uint64_t phase; // the shard's first round in this match
    uint64_t next, end;
} Gap;

typedef struct {
    const Experiment *experiment;
    uint64_t stride; // the number of shards
    Gap *gaps;
    size_t gap_count, capacity, current;
    uint64_t stored, missing; // a match with no limit adds nothing to `missing`
    bool endless;
} Schedule;

// Destroy the schedule whatever this returns.
bool schedule_load(Schedule *schedule, Store *store, int64_t run, const Experiment *experiment,
                   Shard shard, Error *error);
void schedule_destroy(Schedule *schedule);

bool schedule_next(Schedule *schedule, Fixture *fixture);
// Hands out no more games of this match.
void schedule_drop(Schedule *schedule, int match);
bool schedule_is_empty(Schedule *schedule);
// For a whole run: sets owes[i] if a missing game falls to shard i + 1 of `shards`.
void schedule_mark_shards(const Schedule *schedule, int shards, bool *owes);
