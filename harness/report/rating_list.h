// The ratings of everybody who played in some runs: a league for each game.
#pragma once

#include "harness/format/format.h"
#include "harness/report/league.h"
#include "harness/report/note_list.h"
#include "harness/report/rated_players.h"
#include "harness/store/store.h"

typedef struct {
    Run *runs;
    RatedPlayers players, rules;
    // For each pairing, in the order of first appearance. The matches have the list's labels.
    Match *matches;
    Tally *tallies;
    Result *results;
    League *leagues;
    int run_count, pairing_count, league_count;
    uint64_t games;
    const char *anchor; // a label, or NULL
    NoteList notes;
} RatingList;

// `runs` ascend. `anchor` is any label that a player had, or NULL. Destroy the list whatever this
// returns.
bool rating_list_build(RatingList *list, Store *store, const int64_t *runs, int run_count,
                       const char *anchor, Error *error);
void rating_list_destroy(RatingList *list);

bool rating_list_write(const RatingList *list, Format format, FILE *out, Error *error);
