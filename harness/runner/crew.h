// The worker threads. Each takes one game at a time from the schedule, so a slow game holds up
// nobody else, and leaves its record in a batch that the writer collects.
#pragma once

#include "harness/runner/batch.h"
#include "harness/runner/schedule.h"

typedef struct Crew Crew;

// The crew uses the schedule, under its own lock, until crew_finish.
Crew *crew_start(Schedule *schedule, int threads, Error *error);

typedef struct {
    const Batch *batch; // valid until the next collection
    bool is_last;       // every worker has ended
    uint64_t games_left;
    bool endless;
} Collection;

// Waits until a batch is full, the workers have ended, or a moment has passed.
Collection crew_collect(Crew *crew);
// Abandons the games of one match, or all games; finished ones can still be collected.
void crew_drop(Crew *crew, int match);
void crew_stop(Crew *crew);
// After the last collection. Fails if a worker did.
bool crew_finish(Crew *crew, Error *error);
