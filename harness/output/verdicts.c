#include "harness/output/verdicts.h"

#include "harness/output/document.h"
#include "harness/results/phrases.h"

enum { MAX_EXPLAINED = 30 };

static Figure more_games(const Check *check) {
    return figure_printf("about %s should settle it, if they go like these",
                         figure_counted(check->more_games, "more game").text);
}

static void print_check(Sink *sink, const Report *report, const Result *result,
                        const Check *check) {
    if (check->verdict == VERDICT_PASS && report_judged_count(report) > 1) {
        document_item(sink, "", "Match %d: expected %s; saw %s.", result->match.number,
                      check->expected, check->seen);
        return;
    }
    g_autofree char *name = phrase_match(&result->match);
    g_autofree char *replay = report_replay(report, result, check->game);
    g_autofree char *culprits = result_culprits(result);
    if (check->verdict == VERDICT_FAIL && culprits)
        document_lead(sink, "FAIL: %s in match %d, %s", culprits, result->match.number, name);
    else if (check->verdict != VERDICT_PASS)
        document_lead(sink, "%s: match %d, %s", phrase_verdict_aloud(check->verdict),
                      result->match.number, name);
    document_item(sink, "Expected", "%s", check->expected);
    document_item(sink, "Seen", "%s", check->seen);
    if (check->more_games)
        document_item(sink, "Needed", "%s", more_games(check).text);
    if (replay)
        document_code(sink, "Replay", "%s  # %s", replay, check->game_kind);
}

void verdicts_print_checks(Sink *sink, const Report *report, Verdict verdict) {
    uint64_t count = 0;
    for (const Result *own = report->results; own < report->results + report_judged_count(report);
         own++)
        for (int i = 0; i < result_check_count(own); i++) {
            const Check *check = &own->judgement->checks[i];
            // The published table already says all about a row that is consistent.
            bool is_said = verdict == VERDICT_PASS && g_str_equal(check->name, "published");
            if (check->verdict != verdict || is_said || count++ >= MAX_EXPLAINED)
                continue;
            if (count == 1 && verdict == VERDICT_PASS && report_judged_count(report) > 1)
                document_heading(sink, "Passed");
            print_check(sink, report, own, check);
        }
    if (count > MAX_EXPLAINED)
        document_paragraph(sink, "%s had the verdict \"%s\"; --format json has all.",
                           figure_counted(count - MAX_EXPLAINED, "more check").text,
                           phrase_verdict(verdict));
}

void verdicts_print_total(Sink *sink, const Report *report) {
    int counts[VERDICT_FAIL + 1] = {0}, published = 0;
    for (const Result *own = report->results; own < report->results + report_judged_count(report);
         own++) {
        published += result_check_count(own) > 0 && own->match.series->published.given;
        for (int i = 0; i < result_check_count(own); i++)
            counts[own->judgement->checks[i].verdict]++;
    }
    int all = counts[VERDICT_PASS] + counts[VERDICT_INCONCLUSIVE] + counts[VERDICT_FAIL];
    Figure which = all > 2 ? figure_printf("all %d", all) : figure_printf(all > 1 ? "both" : "the");
    if (report->verdict == VERDICT_PASS && published == all)
        document_strong(sink, "PASS: consistent with %s published row%s", which.text,
                        all == 1 ? "" : "s");
    else if (report->verdict == VERDICT_PASS)
        document_strong(sink, "PASS: %s %s", which.text,
                        all == 1 ? "expectation holds" : "expectations hold");
    else if (report->verdict != VERDICT_NONE)
        document_strong(sink, "%s: %d failed, %d inconclusive, %d passed%s",
                        phrase_verdict_aloud(report->verdict), counts[VERDICT_FAIL],
                        counts[VERDICT_INCONCLUSIVE], counts[VERDICT_PASS],
                        report->run.finished ? "" : "; the run is unfinished");
}

// Each %s of the markup stands for a text, which stays text.
PRINTF_LIKE(2) static void print_xml(FILE *out, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    for (const char *slot; (slot = strstr(markup, "%s")); markup = slot + 2) {
        fwrite(markup, 1, (size_t)(slot - markup), out);
        escape_print(va_arg(texts, const char *), FORMAT_HTML, out);
    }
    fputs(markup, out);
    va_end(texts);
}

// Inconclusive is an <error>, not <skipped>: a CI page must not show it as green.
static void print_case(const Report *report, const Result *result, FILE *out) {
    static const char *const elements[] = {"skipped", "system-out", "error", "failure"};
    Verdict verdict = result_verdict(result);
    g_autofree char *name = phrase_match(&result->match);
    print_xml(out, "    <testcase classname=\"%s\" name=\"match %s: %s\"", report->run.plan->name,
              figure_printf("%d", result->match.number).text, name);
    fprintf(out, " time=\"%.3f\">\n      <%s", result->tally.seconds, elements[verdict]);
    if (verdict == VERDICT_NONE)
        print_xml(out, " message=\"%s\"",
                  report->run.key.shard.count ? "a shard has no verdict" : "nothing was expected");
    if (verdict > VERDICT_PASS) {
        const Check *worst = result->judgement->checks;
        while (worst->verdict != verdict)
            worst++;
        print_xml(out, " type=\"%s\" message=\"expected %s; saw %s\"", phrase_verdict(verdict),
                  worst->expected, worst->seen);
    }
    fputc('>', out);
    for (int i = 0; i < result_check_count(result); i++) {
        const Check *check = &result->judgement->checks[i];
        g_autofree char *replay = report_replay(report, result, check->game);
        print_xml(out, "%s: %s: expected %s; saw %s\n", check->name, phrase_verdict(check->verdict),
                  check->expected, check->seen);
        if (check->more_games && report->extension)
            print_xml(out, "%s: %s\n", more_games(check).text, report->extension);
        if (replay)
            print_xml(out, "replay %s: %s\n", check->game_kind, replay);
    }
    fprintf(out, "</%s>\n    </testcase>\n", elements[verdict]);
}

void verdicts_write_junit(const Report *report, FILE *out) {
    const char *name = report->run.plan->name;
    bool unfinished = !report->run.finished && report->verdict != VERDICT_NONE;
    int counts[VERDICT_FAIL + 1] = {[VERDICT_INCONCLUSIVE] = unfinished};
    for (int i = 0; i < report_judged_count(report); i++)
        counts[result_verdict(&report->results[i])]++;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    for (int inner = 0; inner < 2; inner++) {
        print_xml(out, inner ? "  <testsuite name=\"%s\"" : "<testsuites name=\"%s\"", name);
        fprintf(out, " tests=\"%d\" failures=\"%d\" errors=\"%d\"",
                report_judged_count(report) + unfinished, counts[VERDICT_FAIL],
                counts[VERDICT_INCONCLUSIVE]);
        if (inner) // Jenkins's schema refuses it on <testsuites>
            fprintf(out, " skipped=\"%d\"", counts[VERDICT_NONE]);
        fprintf(out, " time=\"%.3f\">\n", report->run.seconds);
    }
    for (int i = 0; i < report_judged_count(report); i++)
        print_case(report, &report->results[i], out);
    if (unfinished)
        print_xml(out,
                  "    <testcase classname=\"%s\" name=\"the run is finished\">\n"
                  "      <error type=\"inconclusive\" message=\"games are missing\"/>\n"
                  "    </testcase>\n",
                  name);
    fputs("    <system-out>", out);
    for (guint i = 0; i < report->notes->len; i++)
        print_xml(out, "%s\n", (char *)report->notes->pdata[i]);
    fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
}
