// What a report knows. Every format renders this and works out no statistics of its own.
#pragma once

#include "harness/output/note_list.h"
#include "harness/results/findings.h"
#include "harness/results/opening_results.h"
#include "harness/results/ranking.h"
#include "harness/store/summaries.h"
#include "harness/support/escape.h"
#include "harness/support/json.h"

typedef struct Report Report;

struct Report {
    Store *store; // this and the next two are the ledger's
    Run run;
    Result *results;
    Ranking *rankings;
    GArray *generations;
    Findings *findings; // of a tuning, whose results are those of its check; or NULL
    EngineUses engine_uses;
    OpeningResults openings;
    NoteList notes;
    int result_count, ranking_count;
    uint64_t games, reused;
    Verdict verdict;
    uint64_t extended_games; // the --games that would settle what is open, or 0
    char *db_option;         // what a command needs to find the database: " --db FILE", or ""
};

// Steps of report_build.
void report_plan_extension(Report *report);
bool report_annotate(Report *report, Error *error);

// The renderers behind report_write; the first writes text, Markdown or LaTeX.
bool report_write_document(const Report *report, Format format, FILE *out, Error *error);
bool report_write_json(const Report *report, bool for_page, FILE *out, Error *error);
bool report_write_json_match(Json *json, const char *key, const Report *report,
                             const Result *result, Error *error);
bool report_write_csv(const Report *report, FILE *out, Error *error);
