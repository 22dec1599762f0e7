// The report as JSON, which is also what the HTML page draws from.
#include <math.h>
#include <stdlib.h>

#include "harness/output/engines.h"
#include "harness/output/json_shapes.h"
#include "harness/output/sections.h"
#include "harness/output/tuning.h"

static void write_run(Json *json, const Report *report) {
    const Run *run = &report->run;
    json_integer(json, "run", run->id);
    json_string(json, "verdict", phrase_verdict(report->verdict));
    json_string(json, "name", run->plan->name);
    json_unsigned(json, "seed", run->plan->seed);
    json_string(json, "version", run->key.version);
    json_string(json, "build", run->key.build);
    json_string(json, "started", run->started);
    json_boolean(json, "finished", run->finished);
    json_string(json, "shard",
                run->key.shard.count
                    ? figure_printf("%d/%d", run->key.shard.index, run->key.shard.count).text
                    : NULL);
    json_unsigned(json, "games", report->findings ? report->findings->games : report->games);
    json_unsigned(json, "reused", report->reused);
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
        if ((!packed || result->match.series->published.given ||
             room[result_verdict(result)]-- > 0) &&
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
    json_real(&json, "closest_to_failing", closest ? (double)closest->match.number : NAN);
    if (report->ranking_count)
        report_json_rankings(&json, report->rankings, report->ranking_count, for_page);
    opening_results_write_json(&json, &report->openings);
    if (report->generations->len)
        report_json_generations(&json, report->generations);
    report_json_engines(&json, report);
    report_json_notes(&json, &report->notes);
    json_end(&json);
    return true;
}
