#include "harness/output/tuning.h"

#include <math.h>

#include "harness/output/document.h"
#include "harness/output/match.h"
#include "harness/results/phrases.h"

static Figure remark(const Finding *finding) {
    return !finding->matters ? figure_printf("no measurable difference%s",
                                             finding->edge ? "; at the edge of its range" : "")
           : finding->edge   ? figure_printf("at the %s edge of its range", finding->edge)
                             : (Figure){""};
}

static char *summarise(const Report *report) {
    const Match *match = &report->results->match;
    Estimate score = report_check_score(report);
    bool self_play = report->run.plan->tuning.self_play;
    double even = 1.0 / match->game->players;
    if (!report->run.finished)
        return g_strdup_printf("The %s is unfinished.",
                               report->findings->is_over ? "check" : "search");
    if (isnan(score.value))
        return g_strdup("The check has no score, since its games are disputed.");
    return g_strdup_printf(
        "On fresh seeds, the best values score %s%s against %s.",
        phrase_score_with_interval(score).text, report->result_count > 1 ? " on average" : "",
        !self_play ? "the opposition"
        : !match->series->rotate
            ? "the start, but always from the first seat, so that proves no gain"
        : score.interval.low > even  ? "the start: they are stronger"
        : score.interval.high < even ? "the start: they are weaker, so keep the start"
                                     : "the start: no gain is shown");
}

void tuning_print_best(Sink *sink, const Report *report) {
    if (!report->findings)
        return;
    g_autofree char *summary = summarise(report);
    document_strong(sink, "%s", summary);
    document_code(sink, report->findings->is_over ? "Best" : "Best so far", "%s",
                  report->findings->best);
}

static void write_course(Sink *sink, const Finding *finding, int batches) {
    sink_list(sink, "path");
    for (const PathPoint *point = finding->path; point < finding->path + batches; point++)
        sink_reals(sink, NULL,
                   (double[]){(double)point->games, point->best, point->low, point->high}, 4);
    sink_end(sink);
    sink_list(sink, "scores");
    for (int i = 0; i < finding->profile_count; i++) {
        Estimate score = moments_mean(&finding->profile[i].scores);
        score.interval = (Interval){fmax(score.interval.low, 0), fmin(score.interval.high, 1)};
        sink_object(sink, NULL, NULL);
        sink_real(sink, "at", NULL, finding->profile[i].value, NULL);
        sink_count(sink, "candidates", NULL, finding->profile[i].scores.count);
        sink_estimate(sink, "score", NULL, score, NULL);
        sink_end(sink);
    }
    sink_end(sink);
}

static void write_finding(Sink *sink, const Report *report, const Finding *finding) {
    const TunedRange *range = finding->range;
    sink_row(sink);
    sink_ordinal(sink, sink_key(sink, NULL, "run"), NULL, report->run.id);
    sink_text(sink, sink_key(sink, "name", "parameter"), "parameter", range->name);
    sink_real(sink, "low", NULL, range->low, NULL);
    sink_real(sink, "high", NULL, range->high, NULL);
    sink_cell(sink, "range", COLUMN_NUMBER, "%s..%s", range_spell(range, range->low).text,
              range_spell(range, range->high).text);
    sink_flag(sink, sink_key(sink, "whole", NULL), NULL, range->whole);
    sink_flag(sink, sink_key(sink, "switch", NULL), NULL, range->is_switch);
    sink_real(sink, "start", NULL, range->start, NULL);
    sink_real(sink, "best", NULL, finding->best, NULL);
    sink_cell(sink, "start", COLUMN_NUMBER, "%s", range_spell(range, range->start).text);
    sink_cell(sink, "best", COLUMN_NUMBER, "%s", range_spell(range, finding->best).text);
    sink_flag(sink, "matters", NULL, finding->matters);
    sink_text(sink, "edge", NULL, finding->edge);
    sink_text(sink, sink_key(sink, "remark", NULL), "remark", remark(finding).text);
    write_course(sink, finding, report->findings->batches);
    if (sink->format == FORMAT_CSV) { // which has no other place for these
        sink_count(sink, "games", NULL, report->findings->games);
        sink_estimate(sink, "check_score", NULL, report_check_score(report), NULL);
        sink_text(sink, "spec", NULL, report->findings->best);
    }
    sink_end(sink);
}

void tuning_write(Sink *sink, const Report *report) {
    const Findings *findings = report->findings;
    if (!findings)
        return;
    bool self_play = report->run.plan->tuning.self_play;
    g_autofree char *summary = summarise(report);
    sink_text(sink, "best", NULL, findings->best);
    sink_object(sink, "parameters", NULL);
    for (const Finding *own = findings->parameters; own < findings->parameters + findings->count;
         own++)
        if (own->range->is_switch)
            sink_flag(sink, own->range->name, NULL, own->best != 0);
        else
            sink_real(sink, own->range->name, NULL, own->best, NULL);
    sink_end(sink);
    sink_object(sink, "tuning", NULL);
    sink_flag(sink, "finished", NULL, findings->is_over);
    sink_flag(sink, "self_play", NULL, self_play);
    sink_count(sink, "forfeits", NULL, findings->forfeits);
    sink_estimate(sink, "check_score", NULL, report_check_score(report), NULL);
    sink_text(sink, "summary", NULL, summary);
    document_heading(sink, "The search: %s against %s",
                     figure_counted(findings->games, "game").text,
                     self_play ? "other candidates" : "the opposition");
    sink_table(sink, "parameters", NULL);
    for (int i = 0; i < findings->count; i++)
        write_finding(sink, report, &findings->parameters[i]);
    sink_end(sink);
    sink_end(sink);
    if (report->games)
        document_heading(sink, "The check");
    if (sink_is_json(sink)) {
        sink_object(sink, "check", NULL);
        match_write(sink, report, report->results);
        sink_end(sink);
    }
}
