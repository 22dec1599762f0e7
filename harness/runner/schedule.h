// The games that a run, or one shard of it, still has to play, and who plays which. The workers and
// the writer use it at the same time. A match is an index, from 0.
#pragma once

#include "harness/experiment/pairing.h"
#include "harness/store/store.h"

typedef struct Schedule Schedule;

// Nothing is allowed at first.
Schedule *schedule_load(Store *store, int64_t run, const Experiment *experiment, int workers,
                        Error *error);
void schedule_destroy(Schedule *schedule);

// Lets the match play its games numbered up to `games`, as far as its limit goes.
void schedule_allow(Schedule *schedule, int match, uint64_t games);
// Ends the match at this game. Later ones are abandoned or deleted; it needs a transaction.
bool schedule_stop(Schedule *schedule, int match, uint64_t games, Error *error);
// Abandons every game in progress, and hands out no more.
void schedule_close(Schedule *schedule);

// Games of one match, with consecutive numbers.
typedef struct {
    int match;
    uint64_t first, count;
    const atomic_bool *abandoned;
} Fixtures;

typedef enum { NEXT_PLAY, NEXT_WAIT, NEXT_END } Next;

// Gives a worker up to `most` more games of its last match, or one game of another. NEXT_WAIT means
// that none is allowed yet; with `wait`, it waits instead.
Next schedule_next(Schedule *schedule, int worker, uint64_t most, bool wait, Fixtures *fixtures);

const MatchRows *schedule_rows(const Schedule *schedule, int match);
// The games of a match that were stored when the schedule was loaded.
uint64_t schedule_stored(const Schedule *schedule, int match);
// Its games in all, as far as its limit or its stop; MAX_GAMES if it has neither.
uint64_t schedule_total(const Schedule *schedule, int match);
// For a whole run: sets owes[i] if a missing game falls to shard i + 1 of `shards`, as dealt.
void schedule_mark_shards(const Schedule *schedule, const Pairing *pairings, int shards,
                          bool *owes);
