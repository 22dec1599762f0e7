// What is known of a stored run. Every format renders this, and works out no statistics of its own.
#pragma once

#include "harness/results/findings.h"
#include "harness/results/opening_results.h"
#include "harness/results/overall.h"
#include "harness/results/rating_list.h"
#include "harness/store/summaries.h"

typedef struct {
    Store *store; // this and the next two are the ledger's
    Run run;
    Result *results;
    RatingList *league; // which holds the names in its ranking; or NULL
    Ranking *rankings, overall;
    int result_count, ranking_count;
    Findings *findings;     // of a tuning, whose results are those of its check; or NULL
    const Result *check;    // of a race that has got so far; or NULL
    GArray *generations;    // of a training that this run rated
    EngineUses engine_uses; // in the order in which the plan names them
    GArray *facts;          // of Fact; or NULL without engines
    GPtrArray *books;       // of BookResults
    GPtrArray *notes;       // the sentences that a reader must know to trust the figures
    uint64_t games, reused;
    Verdict verdict; // a shard has none, and an unfinished run never passes
    char *extension; // the command that plays on to settle what is open, or NULL
    char *db_option; // what a command needs to find the database: " --db FILE", or ""
} Report;

// The ledger is finished, and outlives the report.
Report *report_build(Ledger *ledger, Error *error);
// How many of `results` the verdict rests on. A race's check follows the others.
static inline int report_judged_count(const Report *report) {
    return report->result_count + (report->check != NULL);
}
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

// The command that shows a stored game, or NULL for game 0.
char *report_replay(const Report *report, const Result *result, uint64_t game);
// Of two or more published rows that passed, the one with the least p; otherwise NULL.
const Result *report_closest_to_failing(const Report *report);
// A tuning's. The matches' bounds are averaged, which errs on the wide side. NAN until all have
// games.
Estimate report_check_score(const Report *report);
// What a race's check says of its best player, for g_free.
char *report_summarise_race(const Report *report);
