#include "harness/report/report.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/report/engines.h"
#include "harness/report/html.h"
#include "harness/report/model.h"
#include "harness/report/page_games.h"
#include "harness/report/tuning.h"
#include "harness/words.h"

static bool measure_all(Report *report, Error *error) {
    const Experiment *experiment = &report->run.experiment;
    report->tallies = store_tally_run(report->store, &report->run, error);
    if (!report->tallies ||
        !(report->results = allocate((size_t)experiment->match_count, sizeof(Result), error)))
        return false;
    if (experiment->tuning &&
        !(report->findings = findings_load(report->store, &report->run, error)))
        return false;
    report->result_count =
        experiment->tuning ? experiment->tuning->matches : experiment->match_count;
    for (int i = 0; i < report->result_count; i++) {
        report->results[i] =
            result_of(experiment, i, &report->tallies[i], i ? &report->results[i - 1] : NULL);
        report->games += report->tallies[i].games;
    }
    return true;
}

static bool is_first_on_its_game(const Report *report, int index) {
    for (int i = index - 1; i >= 0; i--)
        if (report->results[i].match->game == report->results[index].match->game)
            return false;
    return true;
}

// A list of matches makes a ranking too, if it has more players than one match and is no gate.
static bool rank(Report *report, Error *error) {
    bool tournament = report->run.experiment.tournament != TOURNAMENT_NONE;
    if (report->findings || (!tournament && report->verdict != VERDICT_NONE))
        return true;
    if (!(report->rankings = allocate((size_t)report->result_count, sizeof(Ranking), error)))
        return false;
    for (int i = 0; i < report->result_count; i++) {
        if (!is_first_on_its_game(report, i))
            continue;
        Ranking *ranking = &report->rankings[report->ranking_count++];
        *ranking = (Ranking){report->results[i].match->game};
        if (!ranking_fill(ranking, report->results, report->result_count, NULL, error))
            return false;
        if (ranking->count <= (tournament ? 0 : ranking->game->players))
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

Report *report_build(Store *store, int64_t run, const Plugins *plugins, Error *error) {
    Report *report = allocate(1, sizeof *report, error);
    if (!report || !store_load_run(store, run, &report->run, error)) {
        free(report);
        return NULL;
    }
    report->store = store;
    if ((!plugins || experiment_take_rules(&report->run.experiment, plugins, error)) &&
        measure_all(report, error) && (report->db_option = db_option(store_path(store), error)) &&
        store_load_generations(store, report->run.id, &report->generations,
                               &report->generation_count, error) &&
        opening_results_load(&report->openings, store, report->run.id, report->results,
                             report->findings ? 0 : report->result_count, error) &&
        report_load_engines(report, error) && report_judge(report, error) && rank(report, error) &&
        report_annotate(report, error))
        return report;
    report_destroy(report);
    return NULL;
}

void report_destroy(Report *report) {
    if (!report)
        return;
    for (int i = 0; i < report->result_count; i++)
        free(report->results[i].checks);
    for (int i = 0; i < report->ranking_count; i++)
        ranking_destroy(&report->rankings[i]);
    note_list_destroy(&report->notes);
    if (report->tallies)
        tallies_destroy(report->tallies, report->run.experiment.match_count);
    findings_destroy(report->findings);
    engine_uses_destroy(&report->engine_uses);
    opening_results_destroy(&report->openings);
    run_destroy(&report->run);
    free(report->results);
    free(report->rankings);
    free(report->generations);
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
        return html_write(&(Page){report->run.experiment.name, report, write_page_data,
                                  write_page_text, write_page_games},
                          out, error);
    default:
        return report_write_document(report, format, out, error);
    }
}
