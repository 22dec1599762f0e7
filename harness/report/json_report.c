// The report as JSON, which is also what the HTML page draws from.
#include <stdlib.h>

#include "harness/report/engines.h"
#include "harness/report/json.h"
#include "harness/report/sections.h"
#include "harness/report/tuning.h"

static void write_run(Json *json, const Report *report) {
    const Run *run = &report->run;
    json_integer(json, "run", run->id);
    json_string(json, "verdict", phrase_verdict(report->verdict));
    json_string(json, "name", run->experiment.name);
    json_unsigned(json, "seed", run->experiment.seed);
    json_string(json, "version", run->version);
    json_string(json, "build", run->build);
    json_string(json, "started", run->started);
    json_boolean(json, "finished", run->finished);
    json_string(json, "shard",
                run->shard.count ? figure_printf("%d/%d", run->shard.index, run->shard.count).text
                                 : NULL);
    json_unsigned(json, "games", report->findings ? report->findings->games : report->games);
    json_unsigned(json, "reused", run->reused);
    json_real(json, "seconds", run->seconds);
    json_integer(json, "threads", run->threads);
}

static bool write_extension(Json *json, const Report *report, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    phrase_print_extension(report, FORMAT_TEXT, text.out);
    char *command = text_finish(&text, error);
    json_string(json, "extend", report->extended_games ? command : NULL);
    free(command);
    return command != NULL;
}

// Of a long list, the page gets in full the published rows and the first that did not pass.
static bool write_matches(Json *json, const Report *report, bool packed, Error *error) {
    int room[VERDICT_FAIL + 1] = {[VERDICT_INCONCLUSIVE] = 100, [VERDICT_FAIL] = 100};
    json_array(json, "matches");
    for (const Result *result = report->results; result < report->results + report->result_count;
         result++)
        if ((!packed || result->match->published.given || room[result->verdict]-- > 0) &&
            !report_write_json_match(json, NULL, report, result, error))
            return false;
    json_end(json);
    return !packed ||
           report_json_packed_matches(json, report->results, report->result_count, error);
}

bool report_write_json(const Report *report, bool for_page, FILE *out, Error *error) {
    Json json = {.out = out};
    json_object(&json, NULL);
    write_run(&json, report);
    if (report->findings) {
        tuning_write_json(&json, report);
        if (!report_write_json_match(&json, "check", report, report->results, error))
            return false;
    }
    if (!write_extension(&json, report, error) ||
        !write_matches(&json, report, for_page && report->result_count > MAX_UNPACKED, error))
        return false;
    const Result *closest = published_closest_to_failing(report);
    json_real(&json, "closest_to_failing", closest ? (double)closest->number : NAN);
    if (report->ranking_count)
        report_json_rankings(&json, report->rankings, report->ranking_count, for_page);
    opening_results_write_json(&json, &report->openings);
    if (report->generation_count)
        report_json_generations(&json, report->generations, report->generation_count);
    report_json_engines(&json, report);
    report_json_notes(&json, &report->notes);
    json_end(&json);
    return true;
}
