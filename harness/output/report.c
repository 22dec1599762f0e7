#include "harness/output/report.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/output/engines.h"
#include "harness/output/html.h"
#include "harness/output/model.h"
#include "harness/output/page_games.h"
#include "harness/output/tuning.h"
#include "harness/store/store.h"
#include "harness/support/words.h"

static bool measure_all(Report *report, Ledger *ledger, Error *error) {
    const Plan *plan = report->run.plan;
    report->result_count = plan->tuning.player ? plan_check_matches(plan) : plan->match_count;
    for (int i = 0; i < report->result_count; i++)
        report->games += report->results[i].tally.games;
    report->verdict = judge_results(ledger, report->result_count);
    return !plan->tuning.player || (report->findings = findings_load(ledger, error));
}

// A list of matches makes a ranking too, if it has more players than one match and is no gate.
// Published rows have their own table.
static bool rank(Report *report, Error *error) {
    const Plan *plan = report->run.plan;
    bool tournament = plan->tournament != TOURNAMENT_NONE;
    if (report->findings || (!tournament && report->verdict != VERDICT_NONE))
        return true;
    report->rankings = g_new(Ranking, plan->variants->len);
    for (guint variant = 0; variant < plan->variants->len; variant++) {
        const Game *game = plan_variant(plan, (int)variant)->game;
        g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
        for (const Result *result = report->results;
             result < report->results + report->result_count; result++) {
            if (result->match.game != game || result->match.series->published.given)
                continue;
            Entry entry = {result};
            for (int i = 0; i < game->players; i++)
                entry.players[i] = result->match.players[i];
            g_array_append_val(entries, entry);
        }
        Ranking *ranking = &report->rankings[report->ranking_count++];
        *ranking = (Ranking){game, game->spec};
        if (!ranking_fill(ranking, plan->entrants, entries, NULL, error))
            return false;
        if (ranking->count <= (tournament ? 0 : game->players))
            ranking_destroy(&report->rankings[--report->ranking_count]);
    }
    return true;
}

// Reports get published, so a database below the working folder is named from there.
static char *db_option(const char *path, Error *error) {
    char folder[PATH_MAX];
    size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    if (length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/')
        path += length + strspn(path + length, "/");
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    if (strcmp(path, "results/winrate.db") != 0) {
        fputs(" --db ", text.out);
        words_print(path, text.out);
    }
    return text_finish(&text, error);
}

Report *report_build(Ledger *ledger, Error *error) {
    Store *store = ledger->store;
    Report *report = g_new(Report, 1);
    *report = (Report){store, ledger->run, ledger->results,
                       .generations = g_array_new(false, false, sizeof(Generation))};
    if (!measure_all(report, ledger, error)) {
        report_destroy(report);
        return NULL;
    }
    if (report->run.key.shard.count == 0)
        report_plan_extension(report);
    if ((report->db_option = db_option(store_path(store), error)) &&
        store_count_reused(store, report->run.id, &report->reused, error) &&
        store_load_generations(store, report->run.id, report->generations, error) &&
        opening_results_load(&report->openings, store, report->run.id, report->results,
                             report->findings ? 0 : report->result_count, error) &&
        report_load_engines(report, error) && rank(report, error) && report_annotate(report, error))
        return report;
    report_destroy(report);
    return NULL;
}

void report_destroy(Report *report) {
    if (!report)
        return;
    for (int i = 0; i < report->ranking_count; i++)
        ranking_destroy(&report->rankings[i]);
    note_list_destroy(&report->notes);
    findings_destroy(report->findings);
    g_clear_pointer(&report->engine_uses.engines, g_array_unref);
    opening_results_destroy(&report->openings);
    g_free(report->rankings);
    g_array_unref(report->generations);
    free(report->db_option);
    free(report);
}

Verdict report_verdict(const Report *report) {
    return report->verdict;
}

static bool write_page_data(const void *report, FILE *out, Error *error) {
    return report_write_json(report, true, out, error);
}

static bool write_page_text(const void *report, FILE *out, Error *error) {
    return report_write_document(report, FORMAT_TEXT, out, error);
}

static bool write_page_games(const void *report, FILE *out, Error *error) {
    return page_games_write_samples(report, out, error);
}

bool report_write(const Report *report, Format format, FILE *out, Error *error) {
    switch (format) {
    case FORMAT_JSON:
        return report_write_json(report, false, out, error);
    case FORMAT_CSV:
        return (report->findings ? tuning_write_csv : report_write_csv)(report, out, error);
    case FORMAT_HTML:
        return html_write(&(Page){report->run.plan->name, report, write_page_data, write_page_text,
                                  write_page_games},
                          out, error);
    default:
        return report_write_document(report, format, out, error);
    }
}
