// What a run's workers learn together of its referees, which no one game shows: whether they fail
// often, and whether games that look alike are repeats.
#pragma once

#include "harness/plan/plan.h"
#include "harness/play/record.h"

typedef struct History History;

History *history_new(void);
void history_free(History *history);

// Counts a game. False once the referee has failed too often for its maps to be the cause.
bool history_count(History *history, uint32_t seed, bool has_failed);
// The last seed on which a referee worked, or else a random one.
uint32_t history_good_seed(History *history);

// A game as its referee printed it.
typedef struct {
    uint32_t seed;
    uint64_t scores, log; // hashes
} Look;

typedef enum { HEARD_NOTHING, HEARD_THE_SAME, HEARD_A_DIFFERENCE } Heard;

// Plays two games again that have the seats of the one in hand, to see whether they differ.
typedef Heard Listener(void *context, Look first, Look second);

// Sets the record's `course`, by which equal logs are repeats. Once the match has shown that its
// log does not tell its games apart, it sets `randomised` instead: then the seeds do.
void history_judge(History *history, const Match *match, Look look, Listener *listen, void *context,
                   GameRecord *record);
