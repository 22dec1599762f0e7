#include <inttypes.h>
#include <math.h>

#include "harness/output/csv_writer.h"
#include "harness/output/json_shapes.h"
#include "harness/output/sections.h"
#include "harness/results/comparison.h"

static const char *const change_names[CHANGE_KINDS] = {"identical", "none", "unknown", "better",
                                                       "worse"};

static void write_json_side(Json *json, const char *key, const Result *result, int side) {
    json_object(json, key);
    json_integer(json, "match", result->match.number);
    json_unsigned(json, "games", result->tally.games);
    json_real(json, "score", result_score(result, side).value);
    report_json_interval(json, "interval", result_score(result, side));
    json_end(json);
}

static void write_json(const Comparison *comparison, FILE *out) {
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "before", comparison->before->run.id);
    json_integer(&json, "after", comparison->after->run.id);
    json_string(&json, "verdict", phrase_verdict(comparison->verdict));
    json_integer(&json, "only_before", comparison->before->result_count - comparison->count);
    json_integer(&json, "only_after", comparison->after->result_count - comparison->count);
    json_array(&json, "matches");
    for (int i = 0; i < comparison->count; i++) {
        const ComparedMatch *compared = &comparison->matches[i];
        json_object(&json, NULL);
        json_string(&json, "game", compared->before->match.game->spec);
        report_json_players(&json, &compared->before->match);
        json_string(&json, "change", change_names[compared->change]);
        write_json_side(&json, "before", compared->before, 0);
        write_json_side(&json, "after", compared->after, compared->side);
        report_json_estimate(&json, "difference", compared->difference);
        json_real(&json, "p", compared->test.p);
        json_real(&json, "p_adjusted", compared->test.adjusted);
        json_boolean(&json, "rules_changed", compared->rules_changed);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

static void add_csv_row(CsvWriter *csv, const void *context, int row) {
    const ComparedMatch *compared = &((const Comparison *)context)->matches[row];
    csv_match(csv, &compared->before->match);
    csv_text(csv, "change", change_names[compared->change]);
    csv_count(csv, "before_match", (uint64_t)compared->before->match.number, true);
    csv_count(csv, "before_games", compared->before->tally.games, true);
    csv_estimate(csv, "before_score", result_score(compared->before, 0));
    csv_count(csv, "after_match", (uint64_t)compared->after->match.number, true);
    csv_count(csv, "after_games", compared->after->tally.games, true);
    csv_estimate(csv, "after_score", result_score(compared->after, compared->side));
    csv_estimate(csv, "difference", compared->difference);
    csv_real(csv, "p", compared->test.p, true);
    csv_real(csv, "p_adjusted", compared->test.adjusted, true);
    csv_count(csv, "rules_changed", compared->rules_changed, true);
}

static void add_row(Table *table, const ComparedMatch *compared) {
    static const char *const words[CHANGE_KINDS] = {"same games", "within chance", "TOO FEW GAMES",
                                                    "BETTER", "WORSE"};
    Estimate difference = compared->difference;
    section_add_match(table, compared->before);
    table_cell(table, "%s", phrase_score(result_score(compared->before, 0)).text);
    table_cell(table, "%s", phrase_score(result_score(compared->after, compared->side)).text);
    if (compared->change == CHANGE_IDENTICAL || isnan(difference.value))
        table_cell(table, "%s", "");
    else
        table_cell(table, "%s (%s to %s)", figure_signed(100 * difference.value, 1).text,
                   figure_signed(100 * difference.interval.low, 1).text,
                   figure_signed(100 * difference.interval.high, 1).text);
    table_cell(table, "%s", figure_p(compared->test.adjusted).text);
    table_cell(table, "%s", words[compared->change]);
}

static void print_table(Document *document, const Comparison *comparison) {
    bool changes_only = comparison->count > MAX_LISTED_MATCHES;
    int listed = 0;
    Table table = {0};
    for (int i = 0; i < comparison->count && listed < MAX_LISTED_MATCHES; i++) {
        if (changes_only && comparison->matches[i].change < CHANGE_BETTER)
            continue;
        if (listed++ == 0) {
            section_add_match_columns(&table);
            table_numbers(&table, (const char *[]){"before", "after", "difference", "p", NULL});
            table_column(&table, "change", COLUMN_TEXT);
        }
        add_row(&table, &comparison->matches[i]);
    }
    if (listed) {
        document_table(document, &table);
        document_item(document, "difference",
                      "in the first player's score, in points of percent, with its 95%% interval");
        document_item(document, "p", "after Holm's correction for %s; 0.05 or less is a change",
                      figure_counted((uint64_t)comparison->count, "comparison").text);
    }
    section_unlisted(document, comparison->count - listed);
}

static void print_changed_rules(Document *document, const Comparison *comparison) {
    if (!comparison->rules_changed)
        return;
    const ComparedMatch *first = comparison->matches;
    while (!first->rules_changed)
        first++;
    document_strong(document,
                    "The rules may differ in %s: the referee or plug-in behind %s changed between "
                    "the runs. A change in score need not be the players' doing.",
                    figure_counted((uint64_t)comparison->rules_changed, "match").text,
                    first->before->match.game->spec);
}

static void print_document(Document *document, const Comparison *comparison) {
    const Report *before = comparison->before, *after = comparison->after;
    const int *changes = comparison->changes;
    document_title(document, "From run %" PRId64 " (%s) to run %" PRId64 " (%s)", before->run.id,
                   before->run.plan->name, after->run.id, after->run.plan->name);
    const ComparedMatch *first = comparison->matches;
    const Match *old = &first->before->match, *new = &first->after->match;
    if (comparison->count == 1 && first->side == 0 &&
        (strcmp(match_label(old, 0), match_label(new, 0)) != 0 ||
         strcmp(match_label(old, 1), match_label(new, 1)) != 0))
        document_paragraph(document, "In the second run, the player is %s and the opponent %s.",
                           match_label(new, 0), match_label(new, 1));
    print_table(document, comparison);
    if (before->result_count + after->result_count > 2 * comparison->count)
        document_paragraph(
            document, "Not compared: %s only in the first run, %d only in the second.",
            figure_counted((uint64_t)(before->result_count - comparison->count), "match").text,
            after->result_count - comparison->count);
    print_changed_rules(document, comparison);
    document_strong(
        document, "%s: of %s, %d got worse and %d got better beyond chance%s",
        comparison->verdict == VERDICT_PASS ? "PASS" : phrase_verdict_aloud(comparison->verdict),
        figure_counted((uint64_t)comparison->count, "match").text, changes[CHANGE_WORSE],
        changes[CHANGE_BETTER],
        changes[CHANGE_UNKNOWN] ? figure_printf("; %d had too few distinct games, or some missing",
                                                changes[CHANGE_UNKNOWN])
                                      .text
                                : "");
}

bool comparison_write(const Comparison *comparison, Format format, FILE *out, Error *error) {
    if (format == FORMAT_CSV)
        return csv_write(add_csv_row, comparison, comparison->count, out, error);
    Document document = {.format = format, .out = out, .error = error};
    if (format == FORMAT_JSON)
        write_json(comparison, out);
    else
        print_document(&document, comparison);
    return !document.failed;
}
