// A match's place in the database: a range of its pairing's games, which other runs may share.
// A match has a row once it has a game.
#pragma once

#include "harness/plan/pairing.h"

typedef struct Store Store;

typedef struct {
    int64_t pairing; // 0 while the match has no row
    uint64_t last;   // its limit, or where it stopped
    Share share;
} MatchRows;

// A long run stores its matches in lanes, by their numbers modulo LANES. Begun lane by lane, they
// are spread over the players, and yet each is added beside the one before. A player's matches are
// triangular numbers apart, which reach every lane only if there is a power of two of them.
enum { LANES = 128, MOST_MATCHES_IN_ONE_LANE = 4096 };

bool store_match_rows(Store *store, int64_t run, int match, MatchRows *rows, Error *error);
typedef bool MatchVisitor(void *context, int match, const MatchRows *rows, Error *error);
bool store_visit_matches(Store *store, int64_t run, MatchVisitor *visit, void *context,
                         Error *error);

// What tells a pairing's games from all others.
typedef struct {
    uint64_t identity, code; // see pairing.h
    int copy;
} PairingKey;

bool store_add_pairing(Store *store, PairingKey key, int64_t *pairing, Error *error);
bool store_pairing_key(Store *store, int64_t pairing, PairingKey *key, Error *error);
// Moves `run` back to the latest finished one before it that has such a pairing, or to 0.
bool store_previous_run_with(Store *store, PairingKey key, int64_t *run, Error *error);
// Those whose games may be reused, the newest first. Unless `run` is 0, only that run's.
typedef void PairingVisitor(void *context, int64_t pairing, PairingKey key);
bool store_visit_pairings(Store *store, int64_t run, PairingVisitor *visit, void *context,
                          Error *error);
// Adds a run's id and a match's number, as int64_t, for each match that has the pairing.
bool store_list_matches_of(Store *store, int64_t pairing, GArray *found, Error *error);

// Adds the match or replaces it. `reused` of its games were there before.
bool store_set_match(Store *store, int64_t run, const Match *match, const MatchRows *rows,
                     uint64_t reused, Error *error);
// Moves the end of the run's match. Games past it that no other run has are deleted.
bool store_end_match_at(Store *store, int64_t run, MatchRows *rows, uint64_t last, Error *error);
