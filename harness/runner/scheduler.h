// A scheduler says how far each match of a run may be played, given the games so far. It decides on
// whole batches of games in the order of their numbers, so that threads change nothing.
//
// Its functions are called on the writer's thread and inside a transaction, but for player_spec.
// Only `decide` must be there.
#pragma once

#include "harness/runner/game_queue.h"

typedef struct Scheduler Scheduler;

// The first member of each scheduler's own struct. A match is an index, from 0.
struct Scheduler {
    // Before any game. A resumed run has games already, which `count` is not told of.
    bool (*begin)(Scheduler *scheduler, Store *store, int64_t run, Error *error);
    // Each new game, in any order.
    bool (*count)(Scheduler *scheduler, int match, const GameRecord *record, Error *error);
    // After `begin` and after each batch: calls game_queue_allow and game_queue_stop. A match plays
    // only what it is allowed, and the run ends once each has reached its limit or its stop.
    bool (*decide)(Scheduler *scheduler, GameQueue *queue, Error *error);
    // On a worker's thread, for a game that has been allowed: the spec, for free(), of whoever
    // takes this player's place in it. Games played this way are never reused or rated.
    char *(*player_spec)(const Scheduler *scheduler, int match, uint64_t number, int player,
                         Error *error);
    // What the progress line says in place of the score.
    void (*status)(const Scheduler *scheduler, char *text, size_t size);
};
