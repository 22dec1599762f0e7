// The ratings of everybody who played in some runs: a ranking for each game.
#pragma once

#include "harness/identity/likeness.h"
#include "harness/results/overall.h"

// Those who appeared in many runs. Each is its settings and its files, whatever it was called.
typedef struct {
    GHashTable *indices;     // by identity, from 1
    GArray *entrants;        // with labels that tell them apart
    GPtrArray *other_labels; // for each, a GArray of them that ends in NULL
    GArray *runs;            // the first that each was in
} Register;

typedef struct {
    GArray *runs;
    Register players, rules; // games are told apart in the same way, with their specs for labels
    GArray *parts;           // a UnionPart for each match
    GArray *slices;          // or NULL
    Ranking *rankings, overall;
    int ranking_count;
    uint64_t games;
    const char *anchor; // a label, or NULL
    GPtrArray *notes;
    Cast *cast; // who is who
} RatingList;

// `runs` holds ascending ids. `anchor` is any label that a player had, and `by` a fact
// whose values each get a ranking; either may be NULL. Destroy the list whatever this returns.
bool rating_list_build(RatingList *list, Store *store, const GArray *runs, const char *anchor,
                       const char *by, Error *error);
// One ranking: of a league's game, over the runs before it, and its own if `with_own`. Then it
// shows only the players whom it names. Destroy the list whatever this returns.
bool rating_list_of_league(RatingList *list, Store *store, int64_t run, bool with_own,
                           Error *error);
// The league's first entrant who is this player of its list, or NOBODY.
int rating_list_entrant(const RatingList *list, int player);
void rating_list_destroy(RatingList *list);
