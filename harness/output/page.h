// One self-contained HTML page: a record as JSON, games to step through, and the script that draws
// them.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/report.h"

typedef struct {
    const Match *match;
    uint64_t number;
} PageGame;

typedef struct {
    const char *title;
    const void *subject;
    void (*write)(Sink *sink, const void *subject);
    Store *store; // and the run that the games are in
    int64_t run;
    const GArray *games; // of PageGame; or NULL
    const char *table;   // the only one to write; or NULL
} Page;

// In any format but HTML, this writes just the record.
bool page_write(const Page *page, Format format, FILE *out, Error *error);
// A few games of the matches that failed, and of others spread evenly over the run.
GArray *page_sample_games(const Report *report);

// A page gets a long list as rows of numbers; see page/page.js. For any other sink or list, these
// write nothing and are false.
bool page_pack_matches(Sink *sink, const Report *report);
bool page_pack_cross_tables(Sink *sink, const Ranking *rankings, int count);
