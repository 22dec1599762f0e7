// The matches of the runs that a rating list is made from.
#pragma once

#include "harness/report/rated_players.h"
#include "harness/store/store.h"

// One match of one run.
typedef struct {
    const Run *run;
    int index, order;
    int first;         // the order of the earliest match with its setup
    uint64_t identity; // of its pairing
    uint64_t setup;    // the same without the seed: rounds of one setup may repeat each other
    const RatedPlayer *rules, *players[MAX_PLAYERS];
} Source;

typedef struct {
    Source *items;
    int count;
} Sources;

static inline const Match *source_match(const Source *source) {
    return &source->run->experiment.matches[source->index];
}

// Lists them setup by setup, and labels their players and rules. The caller frees the items.
bool sources_gather(Sources *sources, Store *store, const Run *runs, int run_count,
                    RatedPlayers *players, RatedPlayers *rules, Error *error);
// The list's label for the player who has this one there, or who alone had it in some run.
const char *sources_find_anchor(const Sources *sources, const RatedPlayers *players,
                                const char *wanted, Error *error);
