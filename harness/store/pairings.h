// Giving a run's matches their pairings, and finding the games that those have already.
#pragma once

#include "harness/experiment/pairing.h"
#include "harness/store/store.h"

// What becomes of the games that earlier runs have stored for the same pairings.
typedef enum { EARLIER_IGNORED, EARLIER_COUNTED, EARLIER_REUSED } EarlierGames;

typedef struct {
    int64_t run;
    const Experiment *experiment;
    Pairing *pairings; // one for each match
    Shard shard;
    EarlierGames earlier;
    uint64_t found; // set to how many earlier games were counted or reused
} Placement;

// For a new run; sets the pairings' ids.
bool store_add_matches(Store *store, Placement *placement, Error *error);
// For a run that is resumed: takes what other runs have stored since.
bool store_reuse_games(Store *store, int64_t run, const Experiment *experiment, Error *error);
// One for each match, for free().
Pairing *store_load_pairings(Store *store, const Run *run, Error *error);
