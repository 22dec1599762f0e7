// JUnit XML: a test case for each match.
#include "harness/output/report.h"
#include "harness/results/phrases.h"
#include "harness/support/escape.h"

static void print_attribute(const char *name, const char *value, FILE *out) {
    fprintf(out, " %s=\"", name);
    escape_print(value, FORMAT_HTML, out);
    fputc('"', out);
}

static void print_check(const Check *check, FILE *out) {
    fputs("expected ", out);
    escape_print(check->expected, FORMAT_HTML, out);
    fputs("; saw ", out);
    escape_print(check->seen, FORMAT_HTML, out);
}

static void print_checks(const Report *report, const Result *result, FILE *out) {
    for (const Check *check = result->judgement->checks;
         check < result->judgement->checks + result_check_count(result); check++) {
        fprintf(out, "%s: %s: ", check->name, phrase_verdict(check->verdict));
        print_check(check, out);
        if (check->more_games) {
            fprintf(out, "\n%s: ", phrase_more_games(check).text);
            phrase_print_extension(report, FORMAT_HTML, out);
        }
        if (check->game) {
            fprintf(out, "\nreplay %s: ", check->game_kind);
            phrase_print_replay(report, result->match.number, check->game, FORMAT_HTML, out);
        }
        fputc('\n', out);
    }
}

// Inconclusive is an <error>, not <skipped>: a CI page must not show it as green.
static void print_case(const Report *report, const Result *result, FILE *out) {
    static const char *const elements[] = {"skipped", "system-out", "error", "failure"};
    fputs("    <testcase", out);
    print_attribute("classname", report->run.plan->name, out);
    fprintf(out, " name=\"match %d: ", result->match.number);
    phrase_print_match(&result->match, FORMAT_HTML, out);
    fprintf(out, "\" time=\"%.3f\">\n      <%s", result->tally.seconds,
            elements[result_verdict(result)]);
    if (result_verdict(result) == VERDICT_NONE)
        print_attribute(
            "message",
            report->run.key.shard.count ? "a shard has no verdict" : "nothing was expected", out);
    if (result_verdict(result) > VERDICT_PASS) {
        const Check *worst = result->judgement->checks;
        while (worst->verdict != result_verdict(result))
            worst++;
        fprintf(out, " type=\"%s\" message=\"", phrase_verdict(result_verdict(result)));
        print_check(worst, out);
        fputc('"', out);
    }
    fputc('>', out);
    print_checks(report, result, out);
    fprintf(out, "</%s>\n    </testcase>\n", elements[result_verdict(result)]);
}

void report_write_junit(const Report *report, FILE *out) {
    const char *name = report->run.plan->name;
    bool unfinished = !report->run.finished && report->verdict != VERDICT_NONE;
    int counts[VERDICT_FAIL + 1] = {[VERDICT_INCONCLUSIVE] = unfinished};
    for (int i = 0; i < report->result_count; i++)
        counts[result_verdict(&report->results[i])]++;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    for (int inner = 0; inner < 2; inner++) {
        fputs(inner ? "  <testsuite" : "<testsuites", out);
        print_attribute("name", name, out);
        fprintf(out, " tests=\"%d\" failures=\"%d\" errors=\"%d\"",
                report->result_count + unfinished, counts[VERDICT_FAIL],
                counts[VERDICT_INCONCLUSIVE]);
        if (inner) // Jenkins's schema refuses it on <testsuites>
            fprintf(out, " skipped=\"%d\"", counts[VERDICT_NONE]);
        fprintf(out, " time=\"%.3f\">\n", report->run.seconds);
    }
    for (int i = 0; i < report->result_count; i++)
        print_case(report, &report->results[i], out);
    if (unfinished) {
        fputs("    <testcase", out);
        print_attribute("classname", name, out);
        fputs(" name=\"the run is finished\">\n"
              "      <error type=\"inconclusive\" message=\"games are missing\"/>\n"
              "    </testcase>\n",
              out);
    }
    fputs("    <system-out>", out);
    for (int i = 0; i < report->notes.count; i++) {
        escape_print(report->notes.items[i], FORMAT_HTML, out);
        fputc('\n', out);
    }
    fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
}
