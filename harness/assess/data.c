// An assessment for programs: nested in JSON, and one figure a row in CSV.
#include <inttypes.h>
#include <math.h>

#include "harness/assess/assessment.h"
#include "harness/output/json_shapes.h"
#include "harness/output/table.h"

static void json_play(Json *json, const char *key, const Play *play, int players) {
    json_object(json, key);
    json_unsigned(json, "games", play->games);
    json_array(json, "seat_wins");
    for (int seat = 0; seat < players; seat++)
        report_json_estimate(json, NULL, play->seat_wins[seat]);
    json_end(json);
    report_json_estimate(json, "draws", play->draws);
    if (play->favoured == NOBODY)
        json_null(json, "favours");
    else
        json_integer(json, "favours", play->favoured + 1);
    report_json_estimate(json, "plies", play->plies);
    report_json_estimate(json, "branching", play->branching);
    json_end(json);
}

static void json_variant(Json *json, const Assessment *assessment, const Variant *variant) {
    json_object(json, NULL);
    json_string(json, "game", variant->game->spec);
    json_play(json, "thinking_play", &variant->thinking, variant->game->players);
    json_play(json, "random_play", &variant->random, variant->game->players);
    json_object(json, "against_random");
    json_unsigned(json, "games", variant->games_against_random);
    report_json_estimate(json, "random_wins", variant->random_wins);
    report_json_estimate(json, "draws", variant->random_draws);
    json_end(json);
    json_array(json, "doublings");
    for (int i = 0; i < assessment->doublings; i++) {
        json_object(json, NULL);
        json_real(json, "from", assessment->efforts[i].amount);
        json_real(json, "to", assessment->efforts[i + 1].amount);
        json_unsigned(json, "games", variant->gains[i].games);
        report_json_estimate(json, "score", variant->gains[i].score);
        report_json_estimate(json, "elo", variant->gains[i].elo);
        json_end(json);
    }
    json_end(json);
    report_json_estimate(json, "elo_per_doubling", variant->pooled_gain.elo);
    json_end(json);
}

void assessment_write_json(const Assessment *assessment, FILE *out) {
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "run", assessment->run.id);
    json_string(&json, "player", assessment->thinker);
    json_string(&json, "doubled", assessment->efforts->unit);
    json_unsigned(&json, "repeated_games", assessment->repeats);
    json_array(&json, "variants");
    for (int i = 0; i < assessment->variant_count; i++)
        json_variant(&json, assessment, &assessment->variants[i]);
    json_end(&json);
    json_end(&json);
}

typedef struct {
    Table table;
    const Game *game;
    Figure match;
    uint64_t games;
} AssessRows;

static void begin_match(AssessRows *rows, const char *name, uint64_t games) {
    rows->match = figure_printf("%s", name);
    rows->games = games;
}

static void add_row(AssessRows *rows, const char *measure, Estimate estimate) {
    const double numbers[] = {estimate.value, estimate.interval.low, estimate.interval.high};
    table_cell(&rows->table, "%s", rows->game->spec);
    table_cell(&rows->table, "%s", rows->match.text);
    table_cell(&rows->table, "%s", measure);
    table_cell(&rows->table, "%" PRIu64, rows->games);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        table_cell(&rows->table, "%s",
                   isfinite(numbers[i]) ? figure_printf("%.6g", numbers[i]).text : "");
}

static void add_play(AssessRows *rows, const char *name, const Play *play) {
    begin_match(rows, name, play->games);
    for (int seat = 0; seat < rows->game->players; seat++)
        add_row(rows, figure_printf("seat_%d_wins", seat + 1).text, play->seat_wins[seat]);
    add_row(rows, "draws", play->draws);
    add_row(rows, "plies", play->plies);
    add_row(rows, "branching", play->branching);
}

static void add_gain(AssessRows *rows, const char *name, const Gain *gain) {
    begin_match(rows, name, gain->games);
    add_row(rows, "score", gain->score);
    add_row(rows, "elo", gain->elo);
}

bool assessment_write_csv(const Assessment *assessment, FILE *out, Error *error) {
    static const char *const headings[] = {"game",  "match", "measure", "games",
                                           "value", "low",   "high"};
    AssessRows rows = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_column(&rows.table, headings[i], i < 3 ? COLUMN_TEXT : COLUMN_NUMBER);
    for (int i = 0; i < assessment->variant_count; i++) {
        const Variant *variant = &assessment->variants[i];
        rows.game = variant->game;
        add_play(&rows, "thinking_play", &variant->thinking);
        add_play(&rows, "random_play", &variant->random);
        begin_match(&rows, "against_random", variant->games_against_random);
        add_row(&rows, "random_wins", variant->random_wins);
        add_row(&rows, "draws", variant->random_draws);
        for (int rung = 0; rung < assessment->doublings; rung++)
            add_gain(&rows,
                     figure_printf("doubling_to_%.15g", assessment->efforts[rung + 1].amount).text,
                     &variant->gains[rung]);
        if (assessment->doublings)
            add_gain(&rows, "all_doublings", &variant->pooled_gain);
    }
    return table_finish(&rows.table, FORMAT_CSV, out, error);
}
