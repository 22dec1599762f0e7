#include "harness/output/report.h"

#include <inttypes.h>
#include <math.h>

#include "harness/output/match.h"
#include "harness/output/matches.h"
#include "harness/output/openings.h"
#include "harness/output/page.h"
#include "harness/output/rankings.h"
#include "harness/output/tuning.h"
#include "harness/output/verdicts.h"
#include "harness/results/phrases.h"

static void write_run(Sink *sink, const Report *report) {
    const Run *run = &report->run;
    const Result *closest = report_closest_to_failing(report);
    Figure shard = figure_printf("%d/%d", run->key.shard.index, run->key.shard.count);
    sink_ordinal(sink, "run", NULL, run->id);
    sink_text(sink, "verdict", NULL, phrase_verdict(report->verdict));
    sink_text(sink, "name", NULL, run->plan->name);
    sink_count(sink, "seed", NULL, run->plan->seed);
    sink_text(sink, "version", NULL, run->key.version);
    sink_text(sink, "build", NULL, run->key.build);
    sink_text(sink, "started", NULL, run->started);
    sink_flag(sink, "finished", NULL, run->finished);
    sink_text(sink, "shard", NULL, run->key.shard.count ? shard.text : NULL);
    sink_count(sink, "games", NULL, report->findings ? report->findings->games : report->games);
    sink_count(sink, "reused", NULL, report->reused);
    sink_real(sink, "seconds", NULL, run->seconds, NULL);
    sink_count(sink, "threads", NULL, (uint64_t)run->threads);
    sink_text(sink, "extend", NULL, report->extension);
    sink_ordinal(sink, "closest_to_failing", NULL, closest ? closest->match.number : 0);

    uint64_t games = report->games + (report->findings ? report->findings->games
                                      : report->check  ? report->check->tally.games
                                                       : 0);
    Figure matches =
        figure_printf("%s, ", figure_counted((uint64_t)report->result_count, "match").text);
    Figure reused = figure_printf(" (%s reused)", figure_count(report->reused).text);
    Figure time = figure_printf(" in %s on %s", figure_seconds(run->seconds).text,
                                figure_counted((uint64_t)run->threads, "thread").text);
    g_autofree char *culprits = NULL;
    for (int i = 0; report->verdict == VERDICT_FAIL && !culprits && i < report_judged_count(report);
         i++)
        culprits = result_culprits(&report->results[i]);
    document_title(sink, "Run %" PRId64 ": %s%s%s", run->id, run->plan->name,
                   culprits ? " fails, since " : "", culprits ? culprits : "");
    document_paragraph(
        sink, "%s%s%s%s; seed %" PRIu64 ", winrate %s",
        report->result_count > 1 && !report->findings && !plan_chooses(run->plan) ? matches.text
                                                                                  : "",
        figure_counted(games, "game").text, report->reused ? reused.text : "",
        run->threads || run->finished ? time.text : "", run->plan->seed, run->key.version);
}

static Figure show_loss(double loss) {
    return figure_printf("%.3f", loss);
}

void generations_write(Sink *sink, const GArray *generations) {
    enum { MAX_ROWS = 40 };
    guint last = generations->len - 1, stride = sink_is_for_people(sink) ? last / MAX_ROWS + 1 : 1;
    sink_table(sink, "generations", "Learning curve");
    for (guint i = 0; i < generations->len; i++) {
        const Generation *own = &g_array_index(generations, Generation, i);
        if (i % stride && i < last)
            continue;
        sink_row(sink);
        sink_count(sink, "generation", "generation", (uint64_t)own->generation);
        sink_ordinal(sink, "run", NULL, own->run);
        sink_count(sink, "games", "games", own->games);
        sink_count(sink, "positions", NULL, own->positions);
        sink_real(sink, "seconds", "time", own->seconds, figure_seconds);
        sink_real(sink, "policy_loss", "policy loss", own->policy_loss, show_loss);
        sink_real(sink, "value_loss", "value loss", own->value_loss, show_loss);
        sink_estimate(sink, "score", "score",
                      (Estimate){own->score, {own->score_low, own->score_high}},
                      phrase_score_with_interval);
        sink_estimate(sink, "elo", "Elo", (Estimate){own->elo, {own->elo_low, own->elo_high}},
                      phrase_elo);
        sink_end(sink);
    }
    sink_end(sink);
}

static void write_engines(Sink *sink, const Report *report) {
    const GArray *engines = report->engine_uses.engines;
    guint count = sink_is_for_people(sink) ? MIN(engines->len, MAX_LISTED_ROWS) : engines->len;
    sink_table(sink, "engines", "Engines");
    for (guint i = 0; i < count; i++) {
        const EngineUse *use = &g_array_index(engines, EngineUse, i);
        sink_row(sink);
        sink_text(sink, "player", "player", use->label);
        sink_count(sink, "moves", "moves", use->moves);
        sink_real(sink, "slowest_move_seconds", use->moves ? "slowest" : NULL, use->slowest_move,
                  figure_seconds);
        sink_count(sink, "overruns", use->overruns ? "overruns" : NULL, use->overruns);
        sink_real(sink, "cpu_seconds", "CPU time", use->cpu_seconds, figure_seconds);
        sink_count(sink, "peak_memory_bytes", NULL, use->peak_memory);
        sink_cell(sink, "peak memory", COLUMN_NUMBER, "%.1f MiB",
                  (double)use->peak_memory / (1 << 20));
        sink_end(sink);
    }
    sink_end(sink);
    if (count < engines->len)
        document_paragraph(sink, "%u more are in --format json.", engines->len - count);
}

// The mean of a seed says nothing.
static void write_facts(Sink *sink, const Report *report) {
    int room = sink_is_for_people(sink) ? MAX_LISTED_ROWS : INT32_MAX;
    sink_table(sink, "facts", "Facts from the referee");
    for (guint i = 0; i < report->facts->len; i++) {
        const Fact *fact = &g_array_index(report->facts, Fact, i);
        if (!fact->games || g_ascii_strcasecmp(fact->key, "seed") == 0 || room-- <= 0)
            continue;
        sink_row(sink);
        sink_text(sink, "game", report->run.plan->variants->len > 1 ? "game" : NULL, fact->game);
        sink_text(sink, "key", "fact", fact->key);
        sink_text(sink, "player", fact->player ? "player" : NULL, fact->player);
        sink_estimate(sink, "mean", "mean",
                      estimate_around(fact->mean, moments_mean(&fact->rounds).interval),
                      phrase_mean);
        sink_count(sink, "games", "games", fact->games);
        sink_end(sink);
    }
    sink_end(sink);
    if (room < 0)
        document_paragraph(sink, "%d more are in --format json.", -room);
}

static void write_notes(Sink *sink, const GPtrArray *notes) {
    if (notes->len)
        document_heading(sink, "Notes");
    sink_list(sink, "notes");
    for (guint i = 0; i < notes->len; i++) {
        sink_text(sink, NULL, NULL, notes->pdata[i]);
        document_item(sink, "", "%s", (char *)notes->pdata[i]);
    }
    sink_end(sink);
}

// Each table needs no other, and is left out if it has nothing to show.
static void write_body(Sink *sink, const Report *report) {
    if (sink_wants(sink, "parameters"))
        tuning_write(sink, report);
    if (sink_wants(sink, "published"))
        matches_write_published(sink, report);
    rankings_write(sink, report->rankings, report->ranking_count, &report->overall);
    if (sink_wants(sink, "matches") && !page_pack_matches(sink, report))
        matches_write(sink, report);
    if (sink_wants(sink, "openings"))
        openings_write(sink, report);
    if (sink_wants(sink, "generations") && report->generations->len)
        generations_write(sink, report->generations);
    document_end_list(sink);
    if (!sink->only)
        verdicts_print_checks(sink, report, VERDICT_PASS);
    if (sink_wants(sink, "engines"))
        write_engines(sink, report);
    if (sink_wants(sink, "facts") && report->facts)
        write_facts(sink, report);
    if (sink_wants(sink, "forfeits"))
        matches_write_forfeits(sink, report);
    if (!sink->only)
        write_notes(sink, report->notes);
}

static void write_race(Sink *sink, const Report *report) {
    const Result *check = report->check;
    if (report->run.plan->tournament != TOURNAMENT_RACE)
        return;
    const char *best = check ? match_label(&check->match, 0) : NULL;
    sink_text(sink, "best", NULL, best);
    if (!check) {
        sink_null(sink, "check", NULL);
        return;
    }
    if (sink_is_json(sink)) {
        sink_object(sink, "check", NULL);
        match_write(sink, report, check);
        sink_end(sink);
    }
    g_autofree char *summary = report_summarise_race(report);
    sink_text(sink, "summary", NULL, summary);
    document_strong(sink, "%s", summary);
    document_code(sink, "Best", "%s", best);
}

static void print_extension(Sink *sink, const Report *report) {
    if (!report->extension)
        return;
    document_lead(sink, "To play on, keeping the games so far:");
    document_code(sink, "Run", "%s", report->extension);
}

// A terminal shows the end of its output and a pull request the start of a comment, so that is
// where each has the verdict and what went wrong.
static void write_report(Sink *sink, const void *subject) {
    const Report *report = subject;
    if (sink->format == FORMAT_CSV && !sink->only)
        sink->only = report->findings ? "parameters" : "matches";
    if (sink->only) {
        write_body(sink, report);
        return;
    }
    sink_object(sink, NULL, NULL);
    write_run(sink, report);
    if (sink->format == FORMAT_MARKDOWN) {
        verdicts_print_total(sink, report);
        tuning_print_best(sink, report);
        write_race(sink, report);
        verdicts_print_checks(sink, report, VERDICT_FAIL);
        verdicts_print_checks(sink, report, VERDICT_INCONCLUSIVE);
        print_extension(sink, report);
        write_body(sink, report);
    } else {
        write_body(sink, report);
        tuning_print_best(sink, report);
        write_race(sink, report);
        verdicts_print_checks(sink, report, VERDICT_INCONCLUSIVE);
        print_extension(sink, report);
        verdicts_print_checks(sink, report, VERDICT_FAIL);
        verdicts_print_total(sink, report);
    }
    sink_end(sink);
}

bool report_write(const Report *report, Format format, const char *table, FILE *out, Error *error) {
    g_autoptr(GArray) games = format == FORMAT_HTML ? page_sample_games(report) : NULL;
    return page_write(&(Page){report->run.plan->name, report, write_report, report->store,
                              report->run.id, games, table},
                      format, out, error);
}

static void write_rating_list(Sink *sink, const void *subject) {
    const RatingList *list = subject;
    if (sink->format == FORMAT_CSV && !sink->only)
        sink->only = "ratings";
    sink_object(sink, NULL, NULL);
    sink_list(sink, "runs");
    for (guint i = 0; i < list->runs->len; i++)
        sink_ordinal(sink, NULL, NULL, g_array_index(list->runs, Run, i).id);
    sink_end(sink);
    sink_count(sink, "games", NULL, list->games);
    sink_text(sink, "anchor", NULL, list->anchor);
    document_title(sink, "Ratings");
    document_paragraph(sink, "%s from %s, each counted once%s%s%s",
                       figure_counted(list->games, "game").text,
                       figure_counted(list->runs->len, "run").text, list->anchor ? "; " : "",
                       list->anchor ? list->anchor : "", list->anchor ? " is held at 0" : "");
    rankings_write(sink, list->rankings, list->ranking_count, &list->overall);
    write_notes(sink, list->notes);
    sink_end(sink);
}

bool rating_list_write(const RatingList *list, Format format, const char *table, FILE *out,
                       Error *error) {
    return page_write(&(Page){"Ratings", list, write_rating_list, .table = table}, format, out,
                      error);
}

static void write_side(Sink *sink, const char *key, const Result *result, int side) {
    sink_estimate(sink, NULL, key, result_score(result, side), phrase_score);
    if (sink_is_for_people(sink))
        return;
    sink_object(sink, key, NULL);
    sink_ordinal(sink, "match", NULL, result->match.number);
    sink_count(sink, "games", NULL, result->tally.games);
    match_write_score(sink, result_score(result, side));
    sink_end(sink);
}

static Figure show_difference(Estimate difference) {
    if (isnan(difference.value))
        return (Figure){""};
    return figure_printf("%s (%s to %s)", figure_signed(100 * difference.value, 1).text,
                         figure_signed(100 * difference.interval.low, 1).text,
                         figure_signed(100 * difference.interval.high, 1).text);
}

static void write_change(Sink *sink, const ComparedMatch *compared) {
    static const char *const changes[CHANGE_KINDS][2] = {{"identical", "same games"},
                                                         {"none", "within chance"},
                                                         {"unknown", "TOO FEW GAMES"},
                                                         {"better", "BETTER"},
                                                         {"worse", "WORSE"}};
    sink_row(sink);
    sink_ordinal(sink, NULL, "#", compared->before->match.number);
    match_write_name(sink, &compared->before->match, 0);
    sink_text(sink, "change", NULL, changes[compared->change][0]);
    write_side(sink, "before", compared->before, 0);
    write_side(sink, "after", compared->after, compared->side);
    sink_estimate(sink, "difference", compared->change == CHANGE_IDENTICAL ? NULL : "difference",
                  compared->difference, show_difference);
    sink_real(sink, "p", NULL, compared->test.p, NULL);
    sink_real(sink, "p_adjusted", "p", compared->test.adjusted, figure_p);
    sink_flag(sink, "rules_changed", NULL, compared->rules_changed);
    sink_text(sink, NULL, "change", changes[compared->change][1]);
    sink_end(sink);
}

// Of a long list, people get only what changed.
static void write_changes(Sink *sink, const Comparison *comparison) {
    bool is_cut = sink_is_for_people(sink) && comparison->count > MAX_LISTED_ROWS;
    int listed = 0;
    sink_table(sink, "matches", NULL);
    for (int i = 0; i < comparison->count; i++)
        if (!is_cut ||
            (comparison->matches[i].change >= CHANGE_BETTER && listed < MAX_LISTED_ROWS)) {
            write_change(sink, &comparison->matches[i]);
            listed++;
        }
    sink_end(sink);
    if (listed) {
        document_item(sink, "difference",
                      "in the first player's score, in points of percent, with its 95%% interval");
        document_item(sink, "p", "after Holm's correction for %s; 0.05 or less is a change",
                      figure_counted((uint64_t)comparison->count, "comparison").text);
    }
    matches_write_unlisted(sink, comparison->count - listed);
}

void comparison_write(const Comparison *comparison, Format format, FILE *out) {
    const Report *before = comparison->before, *after = comparison->after;
    const ComparedMatch *first = comparison->matches;
    const Match *old = &first->before->match, *new = &first->after->match;
    const int *changes = comparison->changes;
    uint64_t only_before = (uint64_t)(before->result_count - comparison->count),
             only_after = (uint64_t)(after->result_count - comparison->count);
    Sink *sink = &(Sink){format, out, plan_most_seats(before->run.plan)};
    sink_object(sink, NULL, NULL);
    sink_ordinal(sink, "before", NULL, before->run.id);
    sink_ordinal(sink, "after", NULL, after->run.id);
    sink_text(sink, "verdict", NULL, phrase_verdict(comparison->verdict));
    sink_count(sink, "only_before", NULL, only_before);
    sink_count(sink, "only_after", NULL, only_after);
    document_title(sink, "From run %" PRId64 " (%s) to run %" PRId64 " (%s)", before->run.id,
                   before->run.plan->name, after->run.id, after->run.plan->name);
    if (comparison->count == 1 && first->side == 0 &&
        (!g_str_equal(match_label(old, 0), match_label(new, 0)) ||
         !g_str_equal(match_label(old, 1), match_label(new, 1))))
        document_paragraph(sink, "In the second run, the player is %s and the opponent %s.",
                           match_label(new, 0), match_label(new, 1));
    write_changes(sink, comparison);
    if (only_before || only_after)
        document_paragraph(
            sink, "Not compared: %s only in the first run, %" PRIu64 " only in the second.",
            figure_counted(only_before, "match").text, only_after);
    if (comparison->rules_changed)
        document_strong(sink,
                        "The rules may differ in %s: the referee or plug-in behind %s changed "
                        "between the runs. A change in score need not be the players' doing.",
                        figure_counted((uint64_t)comparison->rules_changed, "match").text,
                        comparison->changed_game);
    Figure unknown =
        figure_printf("; %d had too few distinct games, or some missing", changes[CHANGE_UNKNOWN]);
    document_strong(
        sink, "%s: of %s, %d got worse and %d got better beyond chance%s",
        comparison->verdict == VERDICT_PASS ? "PASS" : phrase_verdict_aloud(comparison->verdict),
        figure_counted((uint64_t)comparison->count, "match").text, changes[CHANGE_WORSE],
        changes[CHANGE_BETTER], changes[CHANGE_UNKNOWN] ? unknown.text : "");
    sink_end(sink);
}
