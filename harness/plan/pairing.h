// A pairing is all that decides a match's games: the rules, the players in their order, the
// seating, the openings and the seed. Labels, limits and expectations are no part of it.
#pragma once

#include "harness/plan/plan.h"
#include "harness/plan/seating.h"

typedef struct {
    uint64_t identity;
    int copy;        // how many earlier matches of the plan have this identity
    int first_shard; // from 0: the one that has its first round; later rounds go on from there
} Pairing;

uint64_t pairing_identity(const Match *match);
// Of the parts of winrate that play it; 0 if its games are never reused.
uint64_t pairing_code(const Match *match);
// One for each match, for g_free.
Pairing *pairings_list(const Plan *plan, int shards);
Share pairing_share(const Pairing *pairing, const Series *series, Shard shard);
