#include "harness/output/tuning.h"

#include <math.h>

#include "harness/output/csv_writer.h"
#include "harness/output/json_shapes.h"
#include "harness/results/phrases.h"
#include "harness/support/escape.h"

static Figure remark(const Finding *finding) {
    return !finding->matters ? figure_printf("no measurable difference%s",
                                             finding->edge ? "; at the edge of its range" : "")
           : finding->edge   ? figure_printf("at the %s edge of its range", finding->edge)
                             : (Figure){""};
}

// The matches' bounds are averaged, which errs on the wide side. NAN until all have games.
static Estimate check_score(const Report *report) {
    Estimate mean = {0};
    for (int i = 0; i < report->result_count; i++) {
        Estimate score = result_score(&report->results[i], 0);
        mean.value += score.value / report->result_count;
        mean.interval.low += score.interval.low / report->result_count;
        mean.interval.high += score.interval.high / report->result_count;
    }
    return mean;
}

// What the check's score says of the best values.
static const char *conclusion(const Report *report, Estimate score) {
    const Match *match = &report->results->match;
    double even = 1.0 / match->game->players;
    if (!report->run.plan->tuning.self_play)
        return "";
    if (!match->series->rotate)
        return ", but always from the first seat, so that proves no gain";
    return score.interval.low > even    ? ": they are stronger"
           : score.interval.high < even ? ": they are weaker, so keep the start"
                                        : ": no gain is shown";
}

enum { SUMMARY_TEXT = 256 };

static void summarise(const Report *report, char text[SUMMARY_TEXT]) {
    Estimate score = check_score(report);
    bool self_play = report->run.plan->tuning.self_play;
    if (!report->run.finished)
        snprintf(text, SUMMARY_TEXT, "The %s is unfinished.",
                 report->findings->is_over ? "check" : "search");
    else if (isnan(score.value))
        snprintf(text, SUMMARY_TEXT, "The check has no score, since its games are disputed.");
    else
        snprintf(text, SUMMARY_TEXT, "On fresh seeds, the best values score %s%s against %s%s.",
                 phrase_score_with_interval(score).text,
                 report->result_count > 1 ? " on average" : "",
                 self_play ? "the start" : "the opposition", conclusion(report, score));
}

void tuning_print_parameters(Document *document, const Report *report) {
    const Findings *findings = report->findings;
    document_heading(document, "The search: %s against %s",
                     figure_counted(findings->games, "game").text,
                     report->run.plan->tuning.self_play ? "other candidates" : "the opposition");
    Table table = {0};
    table_column(&table, "parameter", COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"range", "start", "best", NULL});
    table_column(&table, "remark", COLUMN_TEXT);
    for (const Finding *own = findings->parameters; own < findings->parameters + findings->count;
         own++) {
        table_cell(&table, "%s", own->range->name);
        table_cell(&table, "%.15g..%.15g", own->range->low, own->range->high);
        table_cell(&table, "%.15g", own->range->start);
        table_cell(&table, "%.15g", own->best);
        table_cell(&table, "%s", remark(own).text);
    }
    document_table(document, &table);
    if (report->games)
        document_heading(document, "The check");
}

void tuning_print_best(Document *document, const Report *report) {
    if (!report->findings)
        return;
    char summary[SUMMARY_TEXT];
    summarise(report, summary);
    document_strong(document, "%s", summary);
    document_begin_code(document, report->findings->is_over ? "Best" : "Best so far");
    escape_print(report->findings->best, FORMAT_TEXT, document->out);
    document_end_code(document);
}

void tuning_note(const Report *report, FILE *out) {
    const Findings *findings = report->findings;
    if (!findings)
        return;
    const Tuning *tuning = &report->run.plan->tuning;
    if (findings->forfeits)
        fprintf(out,
                "In the search, %s ended in a forfeit, which counts as a loss, or in a dispute; "
                "the view forfeit_log says why.",
                figure_counted(findings->forfeits, "game").text);
    if (report->run.finished &&
        (findings->games != tuning->games || report->games != tuning->check_games))
        fprintf(
            out,
            "%sThe search was asked for %s and the check for %s, but each plays whole rotations "
            "of the seats, and at least one for each board and opponent.",
            findings->forfeits ? " " : "", figure_counted(tuning->games, "game").text,
            figure_count(tuning->check_games).text);
}

static Estimate profile_score(const ProfilePoint *point) {
    Estimate score = moments_mean(&point->scores);
    score.interval = (Interval){fmax(score.interval.low, 0), fmin(score.interval.high, 1)};
    return score;
}

static void write_finding(Json *json, const Finding *finding, int batches) {
    json_object(json, NULL);
    json_string(json, "name", finding->range->name);
    json_real(json, "low", finding->range->low);
    json_real(json, "high", finding->range->high);
    json_boolean(json, "whole", finding->range->whole);
    json_real(json, "start", finding->range->start);
    json_real(json, "best", finding->best);
    json_boolean(json, "matters", finding->matters);
    json_string(json, "edge", finding->edge);
    json_string(json, "remark", remark(finding).text);
    json_array(json, "path");
    for (const PathPoint *point = finding->path; point < finding->path + batches; point++) {
        json_array(json, NULL);
        json_unsigned(json, NULL, point->games);
        json_real(json, NULL, point->best);
        json_real(json, NULL, range_round(finding->range, point->low));
        json_real(json, NULL, range_round(finding->range, point->high));
        json_end(json);
    }
    json_end(json);
    json_array(json, "scores");
    for (int i = 0; i < finding->profile_count; i++) {
        json_object(json, NULL);
        json_real(json, "at", finding->profile[i].value);
        json_unsigned(json, "candidates", finding->profile[i].scores.count);
        report_json_estimate(json, "score", profile_score(&finding->profile[i]));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void tuning_write_json(Json *json, const Report *report) {
    const Findings *findings = report->findings;
    char summary[SUMMARY_TEXT];
    summarise(report, summary);
    json_string(json, "best", findings->best);
    json_object(json, "parameters");
    for (int i = 0; i < findings->count; i++)
        json_real(json, findings->parameters[i].range->name, findings->parameters[i].best);
    json_end(json);
    json_object(json, "tuning");
    json_boolean(json, "finished", findings->is_over);
    json_boolean(json, "self_play", report->run.plan->tuning.self_play);
    json_unsigned(json, "forfeits", findings->forfeits);
    report_json_estimate(json, "check_score", check_score(report));
    json_string(json, "summary", summary);
    json_array(json, "parameters");
    for (int i = 0; i < findings->count; i++)
        write_finding(json, &findings->parameters[i], findings->batches);
    json_end(json);
    json_end(json);
}

static void add_row(CsvWriter *csv, const void *context, int row) {
    const Report *report = context;
    const Finding *finding = &report->findings->parameters[row];
    csv_count(csv, "run", (uint64_t)report->run.id, true);
    csv_text(csv, "parameter", finding->range->name);
    csv_real(csv, "low", finding->range->low, true);
    csv_real(csv, "high", finding->range->high, true);
    csv_real(csv, "start", finding->range->start, true);
    csv_real(csv, "best", finding->best, true);
    csv_count(csv, "matters", finding->matters, true);
    csv_text(csv, "edge", finding->edge);
    csv_count(csv, "games", report->findings->games, true);
    csv_estimate(csv, "check_score", check_score(report));
    csv_text(csv, "spec", report->findings->best);
}

bool tuning_write_csv(const Report *report, FILE *out, Error *error) {
    return csv_write(add_row, report, report->findings->count, out, error);
}
