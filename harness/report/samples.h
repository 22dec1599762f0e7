// A few of a run's games, board by board, for the HTML page to step through.
#pragma once

#include "harness/format/json.h"
#include "harness/report/model.h"

// Where the games of one match come from, and where they go.
typedef struct {
    Json json;
    Store *store;
    int64_t run;
    int match_number;
    const Match *match;
} Samples;

bool samples_write_game(Samples *samples, uint64_t number, Error *error);
bool samples_write_json(const Report *report, FILE *out, Error *error);
