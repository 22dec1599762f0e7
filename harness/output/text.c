// The report as text, Markdown or LaTeX. A terminal shows the end of its output and a pull request
// the start of a comment, so that is where each has the verdict and what went wrong.
#include <inttypes.h>

#include "harness/output/engines.h"
#include "harness/output/sections.h"
#include "harness/output/tuning.h"

enum { MAX_EXPLAINED = 30 };

static void print_title(Document *document, const Report *report) {
    const Run *run = &report->run;
    document_title(document, "Run %" PRId64 ": %s", run->id, run->plan->name);
    uint64_t games = report->games + (report->findings ? report->findings->games : 0);
    Figure matches =
        figure_printf("%s, ", figure_counted((uint64_t)report->result_count, "match").text);
    Figure reused = figure_printf(" (%s reused)", figure_count(report->reused).text);
    document_paragraph(document, "%s%s%s in %s on %s; seed %" PRIu64 ", winrate %s",
                       report->result_count > 1 && !report->findings ? matches.text : "",
                       figure_counted(games, "game").text, report->reused ? reused.text : "",
                       figure_seconds(run->seconds).text,
                       figure_counted((uint64_t)run->threads, "thread").text, run->plan->seed,
                       run->key.version);
}

// The published table already says all about a row that is consistent.
static bool needs_words(const Check *check) {
    return check->verdict != VERDICT_PASS || strcmp(check->name, "published") != 0;
}

static void print_check(Document *document, const Report *report, const Result *result,
                        const Check *check) {
    const Match *match = &result->match;
    bool trio = match->game->players > 2;
    if (check->verdict == VERDICT_PASS && report->result_count > 1) {
        document_item(document, "", "Match %d: expected %s; saw %s.", result->match.number,
                      check->expected, check->seen);
        return;
    }
    if (check->verdict != VERDICT_PASS)
        document_lead(document, "%s: match %d, %s vs %s%s%s on %s",
                      phrase_verdict_aloud(check->verdict), result->match.number,
                      match_label(match, 0), match_label(match, 1), trio ? " vs " : "",
                      trio ? match_label(match, 2) : "", match->game->spec);
    document_item(document, "Expected", "%s", check->expected);
    document_item(document, "Seen", "%s", check->seen);
    if (check->more_games)
        document_item(document, "Needed", "%s", phrase_more_games(check).text);
    if (!check->game)
        return;
    document_begin_code(document, "Replay");
    phrase_print_replay(report, result->match.number, check->game, FORMAT_TEXT, document->out);
    fprintf(document->out, "  # %s", check->game_kind);
    document_end_code(document);
}

static void print_checks(Document *document, const Report *report, Verdict verdict) {
    uint64_t count = 0;
    for (const Result *result = report->results; result < report->results + report->result_count;
         result++)
        for (int i = 0; i < result_check_count(result); i++) {
            const Check *check = &result->judgement->checks[i];
            if (check->verdict != verdict || !needs_words(check) || count++ >= MAX_EXPLAINED)
                continue;
            if (count == 1 && verdict == VERDICT_PASS && report->result_count > 1)
                document_heading(document, "Passed");
            print_check(document, report, result, check);
        }
    if (count > MAX_EXPLAINED)
        document_paragraph(document, "%s had the verdict \"%s\"; --format json has all.",
                           figure_counted(count - MAX_EXPLAINED, "more check").text,
                           phrase_verdict(verdict));
}

static void print_verdict(Document *document, const Report *report) {
    uint64_t counts[VERDICT_FAIL + 1] = {0}, published = 0;
    for (int i = 0; i < report->result_count; i++) {
        const Result *result = &report->results[i];
        published += result_check_count(result) > 0 && result->match.series->published.given;
        for (int check = 0; check < result_check_count(result); check++)
            counts[result->judgement->checks[check].verdict]++;
    }
    uint64_t all = counts[VERDICT_PASS] + counts[VERDICT_INCONCLUSIVE] + counts[VERDICT_FAIL];
    Figure which = all == 1   ? (Figure){"the"}
                   : all == 2 ? (Figure){"both"}
                              : figure_printf("all %" PRIu64, all);
    if (report->verdict == VERDICT_PASS && published == all)
        document_strong(document, "PASS: consistent with %s published row%s", which.text,
                        all == 1 ? "" : "s");
    else if (report->verdict == VERDICT_PASS)
        document_strong(document, "PASS: %s %s", which.text,
                        all == 1 ? "expectation holds" : "expectations hold");
    else if (report->verdict != VERDICT_NONE)
        document_strong(document,
                        "%s: %" PRIu64 " failed, %" PRIu64 " inconclusive, %" PRIu64 " passed%s",
                        phrase_verdict_aloud(report->verdict), counts[VERDICT_FAIL],
                        counts[VERDICT_INCONCLUSIVE], counts[VERDICT_PASS],
                        report->run.finished ? "" : "; the run is unfinished");
}

static void print_extension(Document *document, const Report *report) {
    if (!report->extended_games)
        return;
    document_lead(document, "To play on, keeping the games so far:");
    document_begin_code(document, "Run");
    phrase_print_extension(report, FORMAT_TEXT, document->out);
    document_end_code(document);
}

void section_notes(Document *document, const NoteList *notes) {
    if (notes->count)
        document_heading(document, "Notes");
    for (int i = 0; i < notes->count; i++)
        document_item(document, "", "%s", notes->items[i]);
}

static void print_body(Document *document, const Report *report) {
    if (report->findings)
        tuning_print_parameters(document, report);
    section_published(document, report);
    if (report->result_count == 1 && !report->results[0].match.series->published.given &&
        (report->games || !report->findings))
        section_match_summary(document, report, &report->results[0]);
    else if (report->games || !report->findings)
        section_matches(document, report);
    for (int i = 0; i < report->ranking_count; i++)
        section_ranking(document, &report->rankings[i]);
    opening_results_print(document, &report->openings);
    section_generations(document, report);
    document_end_list(document);
    print_checks(document, report, VERDICT_PASS);
    section_engines(document, report);
    section_forfeits(document, report);
    section_notes(document, &report->notes);
}

bool report_write_document(const Report *report, Format format, FILE *out, Error *error) {
    Document document = {.format = format, .out = out, .error = error};
    print_title(&document, report);
    if (format == FORMAT_MARKDOWN) {
        print_verdict(&document, report);
        tuning_print_best(&document, report);
        print_checks(&document, report, VERDICT_FAIL);
        print_checks(&document, report, VERDICT_INCONCLUSIVE);
        print_extension(&document, report);
        print_body(&document, report);
    } else {
        print_body(&document, report);
        tuning_print_best(&document, report);
        print_checks(&document, report, VERDICT_INCONCLUSIVE);
        print_extension(&document, report);
        print_checks(&document, report, VERDICT_FAIL);
        print_verdict(&document, report);
    }
    return !document.failed;
}
