// A few of a run's games, board by board, for the HTML page to step through.
#pragma once

#include "harness/output/model.h"
#include "harness/support/json.h"

// Where the games of one match come from, and where they go.
typedef struct {
    Json json;
    Store *store;
    int64_t run;
    int match_number;
    const Match *match;
} PageGames;

// One more element of the list that games->json has open.
bool page_games_write_one(PageGames *games, uint64_t number, Error *error);
// The whole list, for a report's page.
bool page_games_write_samples(const Report *report, FILE *out, Error *error);
