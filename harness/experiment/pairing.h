// A pairing is all that decides a match's games: the rules, the players in their order, the
// seating, the openings and the seed. Labels, limits and expectations are no part of it.
#pragma once

#include "harness/experiment/model.h"

typedef struct {
    uint64_t identity;                    // of all of the above
    uint64_t rules, players[MAX_PLAYERS]; // each by its settings and the content of its files
    uint64_t code;   // of the parts of winrate that play it; 0 if its games are never reused
    int copy;        // how many earlier matches of the experiment have this identity
    int first_shard; // see pairings_deal
    bool varies;     // a scheduler chose other players for each round
    int64_t id;      // in the database, once it is there
} Pairing;

// One for each match, for free(). It reads the players' files.
Pairing *pairings_identify(const Experiment *experiment, Error *error);
// The same for a run that kept no hash of each file. Its players with files are no other run's,
// unless that has the same `run_identity`.
Pairing *pairings_reconstruct(const Experiment *experiment, uint64_t run_identity, Error *error);

// Chooses the shard, from 0, that has each match's first round. Later rounds go on from there.
void pairings_deal(Pairing *pairings, const Experiment *experiment, int shards);

// Matches begin in steps of this many through their list, from the first and around the end.
int pairings_step(const Experiment *experiment);
