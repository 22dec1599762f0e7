#include "harness/cli/dry_run.h"

#include <inttypes.h>
#include <math.h>

#include "harness/cli/dry_run_programs.h"
#include "harness/experiment/match_stopping.h"
#include "harness/format/figure.h"
#include "harness/format/json.h"
#include "harness/format/table.h"

// 0 if a match has no limit.
static uint64_t total_games(const Experiment *experiment) {
    uint64_t total = 0;
    for (int i = 0; i < experiment->match_count; i++) {
        if (experiment->matches[i].games == 0)
            return 0;
        total += experiment->matches[i].games;
    }
    return total;
}

// The mean in the worst case, or the limit if that is lower; 0 for a match of a fixed length.
static uint64_t expected_games(const Match *match) {
    StoppingRule rule = match_stopping(match);
    double limit = (double)(match->games ? match->games : MAX_GAMES);
    return stopping_is_sequential(&rule) ? (uint64_t)fmin(stopping_expected_games(&rule), limit)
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
            json_string(json, NULL, specs ? match->players[i].spec : match->players[i].label);
        json_end(json);
    }
    write_games(json, match->games);
    json_string(json, "seats", match->rotate ? "rotate" : "fixed");
    json_integer(json, "opening_plies", match->opening_plies);
    json_unsigned(json, "openings", match->opening_count);
    json_string(json, "openings_order", match->shuffled ? "shuffled" : "listed");
    json_boolean(json, "sprt", match->has_sprt);
    json_real(json, "precision", match->precision > 0 ? match->precision : NAN);
    if (expected_games(match))
        json_unsigned(json, "expected_games", expected_games(match));
    json_end(json);
}

static bool write_json(const Experiment *experiment, FILE *out, Error *error) {
    uint64_t identity;
    if (!experiment_identity(experiment, &identity, error))
        return false;
    char hex[20];
    snprintf(hex, sizeof hex, "%016" PRIx64, identity);
    Json json = {.out = out};
    json_object(&json, NULL);
    json_string(&json, "name", experiment->name);
    json_unsigned(&json, "seed", experiment->seed);
    json_string(&json, "identity", hex);
    write_games(&json, total_games(experiment));
    json_array(&json, "matches");
    for (int i = 0; i < experiment->match_count; i++)
        write_match(&json, &experiment->matches[i], i + 1);
    json_end(&json);
    bool ok = dry_run_programs_write(experiment, &json, error);
    json_end(&json);
    return ok;
}

static void add_match(Table *table, const Match *match, int number) {
    bool three = match->game->players == 3;
    table_cell(table, "%d", number);
    table_cell(table, "%s", match->game->spec);
    table_cell(table, "%s vs %s%s%s", match->players[0].label, match->players[1].label,
               three ? " vs " : "", three ? match->players[2].label : "");
    table_cell(table, "%s", match->rotate ? "rotate" : "fixed");
    table_cell(table, "%d", match->opening_plies);
    if (match->games)
        table_cell(table, "%s%" PRIu64, expected_games(match) ? "at most " : "", match->games);
    else
        table_cell(table, "%s", match->has_sprt ? "until decided" : "until precise");
    table_cell(table, "%s",
               expected_games(match) ? figure_printf("%" PRIu64, expected_games(match)).text : "");
}

bool dry_run_print(const Experiment *experiment, Format format, FILE *out, Error *error) {
    if (format == FORMAT_JSON)
        return write_json(experiment, out, error);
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
    for (int i = 0; i < experiment->match_count; i++)
        add_match(&table, &experiment->matches[i], i + 1);
    if (!table_finish(&table, format, out, error))
        return false;
    // A CSV file holds one table, but nobody should miss that programs would be started.
    if (format == FORMAT_CSV)
        return dry_run_programs_print(experiment, FORMAT_TEXT, stderr, error);
    bool expects = false;
    for (int i = 0; i < experiment->match_count; i++)
        expects |= expected_games(&experiment->matches[i]) > 0;
    if (expects)
        fputs("\nExpected games are the mean in the worst case; draws and unequal players need "
              "fewer.\n",
              out);
    fprintf(out, "\n%d match%s", experiment->match_count, experiment->match_count > 1 ? "es" : "");
    if (total_games(experiment))
        fprintf(out, ", %" PRIu64 " games", total_games(experiment));
    fprintf(out, ", seed %" PRIu64 ". Nothing was played.\n", experiment->seed);
    return dry_run_programs_print(experiment, format, out, error);
}
