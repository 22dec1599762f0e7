#include "harness/report/report.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/experiment/seating.h"
#include "harness/report/model.h"
#include "harness/words.h"

static Estimate mean_length(const Tally *tally) {
    Moments plies = {0};
    for (int length = 0; length <= MAX_PLIES; length++) {
        plies.count += tally->lengths[length];
        plies.sum += (double)tally->lengths[length] * length;
        plies.squares += (double)tally->lengths[length] * length * length;
    }
    return moments_mean(&plies);
}

static void measure(Result *result) {
    const Tally *tally = result->tally;
    int players = result->match->game->players;
    for (int player = 0; player < players; player++) {
        Sample sample = result_sample(result, player);
        result->scores[player] =
            report_estimate(tally->games, tally->wins[player], tally->draws, &sample);
        for (int kind = TERMINATION_ILLEGAL; kind < TERMINATION_KINDS; kind++)
            result->forfeits += tally->forfeits[player][kind];
    }
    result->first_seat =
        report_estimate(tally->games, tally->seat_wins[0], tally->draws, &tally->first_seat);
    result->plies = mean_length(tally);
    result->elo = players == 2 ? sample_elo(&tally->sample) : (Estimate){NAN, {NAN, NAN}};
    result->superiority = players == 2 ? sample_superiority(&tally->sample) : NAN;
    result->repeats = (sample_size(&tally->rounds) - sample_size(&tally->sample)) *
                      (uint64_t)seating_round_games(result->match);
}

static bool measure_all(Report *report, Error *error) {
    const Experiment *experiment = &report->run.experiment;
    report->tallies = store_tally_run(report->store, &report->run, error);
    if (!report->tallies ||
        !(report->results = allocate((size_t)experiment->match_count, sizeof(Result), error)))
        return false;
    report->result_count = experiment->match_count;
    for (int i = 0; i < report->result_count; i++) {
        report->results[i] = (Result){i + 1, &experiment->matches[i], &report->tallies[i]};
        measure(&report->results[i]);
        report->games += report->tallies[i].games;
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

Report *report_build(Store *store, int64_t run, Error *error) {
    Report *report = allocate(1, sizeof *report, error);
    if (!report || !store_load_run(store, run, &report->run, error)) {
        free(report);
        return NULL;
    }
    report->store = store;
    if (measure_all(report, error) && (report->db_option = db_option(store_path(store), error)) &&
        store_load_generations(store, report->run.id, &report->generations,
                               &report->generation_count, error) &&
        report_judge(report, error) && report_rank(report, error) && report_annotate(report, error))
        return report;
    report_destroy(report);
    return NULL;
}

void report_destroy(Report *report) {
    if (!report)
        return;
    for (int i = 0; i < report->result_count; i++)
        free(report->results[i].checks);
    for (int i = 0; i < report->league_count; i++) {
        free(report->leagues[i].standings);
        free(report->leagues[i].crossings);
    }
    for (int i = 0; i < report->note_count; i++)
        free(report->notes[i]);
    if (report->tallies)
        tallies_destroy(report->tallies, report->run.experiment.match_count);
    run_destroy(&report->run);
    free(report->results);
    free(report->leagues);
    free(report->generations);
    free(report->notes);
    free(report->db_option);
    free(report);
}

Verdict report_verdict(const Report *report) {
    return report->verdict;
}

bool report_write(const Report *report, Format format, FILE *out, Error *error) {
    switch (format) {
    case FORMAT_JSON:
        return report_write_json(report, out, error);
    case FORMAT_CSV:
        return report_write_csv(report, out, error);
    case FORMAT_HTML:
        return report_write_html(report, out, error);
    default:
        return report_write_document(report, format, out, error);
    }
}
