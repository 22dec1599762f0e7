#include "harness/cli/dry_run.h"

#include <inttypes.h>
#include <math.h>

#include "harness/cli/dry_run_programs.h"
#include "harness/identity/identity.h"
#include "harness/output/table.h"
#include "harness/results/stopping.h"
#include "harness/support/figure.h"
#include "harness/support/json.h"

// 0 if a match has no limit.
static uint64_t total_games(const Plan *plan) {
    uint64_t total = 0;
    for (guint i = 0; i < plan->series->len; i++) {
        const Series *series = plan_series(plan, (int)i);
        if (series->games == 0)
            return 0;
        total += series->games * (uint64_t)series->matches.count;
    }
    return total;
}

// The mean in the worst case, or the limit if that is lower; 0 for a match of a fixed length.
static uint64_t expected_games(const Series *series) {
    return stopping_is_sequential(series)
               ? (uint64_t)fmin(stopping_expected_games(series), (double)series_limit(series))
               : 0;
}

static void write_games(Json *json, uint64_t games) {
    if (games)
        json_unsigned(json, "games", games);
    else
        json_null(json, "games");
}

static void write_match(Json *json, const Match *match, int number) {
    json_object(json, NULL);
    json_integer(json, "match", number);
    json_string(json, "game", match->game->spec);
    for (int specs = 0; specs < 2; specs++) {
        json_array(json, specs ? "specs" : "players");
        for (int i = 0; i < match->game->players; i++)
            json_string(json, NULL, specs ? match_player(match, i)->spec : match_label(match, i));
        json_end(json);
    }
    write_games(json, match->series->games);
    json_string(json, "seats", match->series->rotate ? "rotate" : "fixed");
    json_integer(json, "opening_plies", match->series->opening_plies);
    json_unsigned(json, "openings", match->series->book->count);
    json_string(json, "openings_order", match->series->shuffled ? "shuffled" : "listed");
    json_boolean(json, "sprt", match->series->has_sprt);
    json_real(json, "precision", match->series->precision > 0 ? match->series->precision : NAN);
    if (expected_games(match->series))
        json_unsigned(json, "expected_games", expected_games(match->series));
    json_end(json);
}

static bool write_json(Plan *plan, FILE *out, Error *error) {
    uint64_t identity;
    Inputs inputs = {0};
    bool is_identified = plan_identify(plan, &inputs, &identity, error);
    inputs_destroy(&inputs);
    if (!is_identified)
        return false;
    char hex[20];
    snprintf(hex, sizeof hex, "%016" PRIx64, identity);
    Json json = {.out = out};
    json_object(&json, NULL);
    json_string(&json, "name", plan->name);
    json_unsigned(&json, "seed", plan->seed);
    json_string(&json, "identity", hex);
    write_games(&json, total_games(plan));
    json_array(&json, "matches");
    for (int i = 0; i < plan->match_count; i++)
        write_match(&json, (Match[]){plan_match(plan, i + 1)}, i + 1);
    json_end(&json);
    bool ok = dry_run_programs_write(plan, &json, error);
    json_end(&json);
    return ok;
}

static void add_match(Table *table, const Match *match, int number) {
    bool three = match->game->players == 3;
    table_cell(table, "%d", number);
    table_cell(table, "%s", match->game->spec);
    table_cell(table, "%s vs %s%s%s", match_label(match, 0), match_label(match, 1),
               three ? " vs " : "", three ? match_label(match, 2) : "");
    table_cell(table, "%s", match->series->rotate ? "rotate" : "fixed");
    table_cell(table, "%d", match->series->opening_plies);
    if (match->series->games)
        table_cell(table, "%s%" PRIu64, expected_games(match->series) ? "at most " : "",
                   match->series->games);
    else
        table_cell(table, "%s", match->series->has_sprt ? "until decided" : "until precise");
    table_cell(table, "%s",
               expected_games(match->series)
                   ? figure_printf("%" PRIu64, expected_games(match->series)).text
                   : "");
}

bool dry_run_print(Plan *plan, Format format, FILE *out, Error *error) {
    if (format == FORMAT_JSON)
        return write_json(plan, out, error);
    if (format == FORMAT_HTML)
        return error_input(error,
                           "--dry-run has no html form; allowed: text, json, csv, md, latex");
    Table table = {0};
    table_column(&table, "match", COLUMN_NUMBER);
    table_column(&table, "game", COLUMN_TEXT);
    table_column(&table, "players", COLUMN_TEXT);
    table_column(&table, "seats", COLUMN_TEXT);
    table_column(&table, "opening plies", COLUMN_NUMBER);
    table_column(&table, "games", COLUMN_NUMBER);
    table_column(&table, "expected games", COLUMN_NUMBER);
    for (int i = 0; i < plan->match_count; i++)
        add_match(&table, (Match[]){plan_match(plan, i + 1)}, i + 1);
    if (!table_finish(&table, format, out, error))
        return false;
    // A CSV file holds one table, but nobody should miss that programs would be started.
    if (format == FORMAT_CSV)
        return dry_run_programs_print(plan, FORMAT_TEXT, stderr, error);
    bool expects = false;
    for (guint i = 0; i < plan->series->len; i++)
        expects |= expected_games(plan_series(plan, (int)i)) > 0;
    if (expects)
        fputs("\nExpected games are the mean in the worst case; draws and unequal players need "
              "fewer.\n",
              out);
    fprintf(out, "\n%d match%s", plan->match_count, plan->match_count > 1 ? "es" : "");
    if (total_games(plan))
        fprintf(out, ", %" PRIu64 " games", total_games(plan));
    fprintf(out, ", seed %" PRIu64 ". Nothing was played.\n", plan->seed);
    return dry_run_programs_print(plan, format, out, error);
}
