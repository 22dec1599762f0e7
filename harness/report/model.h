// What a report knows. Every format renders this and works out no statistics of its own.
#pragma once

#include "harness/format/format.h"
#include "harness/format/json.h"
#include "harness/report/note_list.h"
#include "harness/report/opening_results.h"
#include "harness/report/ranking.h"
#include "harness/store/engine_use.h"
#include "harness/store/generations.h"
#include "harness/tuning/findings.h"

typedef struct Report Report;

struct Report {
    Store *store;
    Run run;
    Tally *tallies;
    Result *results;
    Ranking *rankings;
    Generation *generations;
    Findings *findings; // of a tuning, whose results are those of its check; or NULL
    EngineUses engine_uses;
    OpeningResults openings;
    NoteList notes;
    int result_count, ranking_count, generation_count;
    uint64_t games;
    Verdict verdict;
    uint64_t extended_games; // the --games that would settle what is open, or 0
    char *db_option;         // what a command needs to find the database: " --db FILE", or ""
};

// Steps of report_build.
bool report_judge(Report *report, Error *error);
void report_plan_extension(Report *report);
bool report_annotate(Report *report, Error *error);

// The renderers behind report_write; the first writes text, Markdown or LaTeX.
bool report_write_document(const Report *report, Format format, FILE *out, Error *error);
bool report_write_json(const Report *report, bool for_page, FILE *out, Error *error);
bool report_write_json_match(Json *json, const char *key, const Report *report,
                             const Result *result, Error *error);
bool report_write_csv(const Report *report, FILE *out, Error *error);
