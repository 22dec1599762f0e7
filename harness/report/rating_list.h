// The ratings of everybody who played in some runs: a ranking for each game.
#pragma once

#include "harness/format/format.h"
#include "harness/report/note_list.h"
#include "harness/report/ranking.h"
#include "harness/report/rated_players.h"
#include "harness/store/store.h"

typedef struct {
    Run *runs;
    RatedPlayers players, rules;
    // For each setup (see Source), as they first appear. The matches have the list's labels.
    Match *matches;
    Tally *tallies;
    Result *results;
    Ranking *rankings;
    int run_count, setup_count, ranking_count;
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
