// Hands out the next games of a run, or of one shard of it. It knows of a match only from when it
// begins it until it has handed out its last game. The workers and the writer use it at once.
#pragma once

#include <stdatomic.h>

#include "harness/results/ledger.h"

typedef struct Scheduler Scheduler;

// It leaves out the games that the ledger has. The pairings must outlive it.
Scheduler *scheduler_new(const Ledger *ledger, const Pairing *pairings, int workers);
void scheduler_free(Scheduler *scheduler);

// A run that is steered plays a match only as far as it is allowed: up to this game.
void scheduler_allow(Scheduler *scheduler, int match, uint64_t games);
// Ends the match at this game, and abandons later ones.
void scheduler_stop(Scheduler *scheduler, int match, uint64_t games);
// Abandons every game in progress, and hands out no more.
void scheduler_close(Scheduler *scheduler);

// Games of one match, with consecutive numbers.
typedef struct {
    Match match;
    uint64_t first, count;
    const atomic_bool *abandoned;
    bool runs_low; // what is allowed, so the writer should decide more
} Assignment;

typedef enum { NEXT_PLAY, NEXT_WAIT, NEXT_END } Next;

// Gives a worker up to `most` more games of its last match, or one game of another. NEXT_WAIT means
// that none is allowed yet; with `wait`, it waits instead.
Next scheduler_next(Scheduler *scheduler, int worker, uint64_t most, bool wait, Assignment *next);

// The first member of a method that adapts a run to its results. It decides on whole batches of
// rounds in order, so that threads change nothing, and stores what it decides.
typedef struct Steering Steering;
struct Steering {
    // On the writer's thread, in a transaction: before any game, and after each collection.
    bool (*decide)(Steering *steering, Ledger *ledger, Scheduler *scheduler, Error *error);
    // On a worker's thread, for a game that has been allowed: the spec, for g_free, of whoever
    // takes this player's place in it. It may be NULL.
    char *(*player_spec)(const Steering *steering, const Match *match, uint64_t number, int player);
    // What the progress line says in place of the score.
    void (*describe)(const Steering *steering, GString *text);
    void (*free)(Steering *steering);
};
