#include "harness/cli/plan.h"

#include <inttypes.h>

#include "harness/format/json.h"
#include "harness/format/table.h"
#include "harness/runner/engines.h"

// Where to list the programs: in `json` if that is set, or else in `table`.
typedef struct {
    Json *json;
    Table *table;
} Listing;

static bool played_before(const Experiment *experiment, int match, int player) {
    const char *label = experiment->matches[match].players[player].label;
    for (int i = 0; i <= match; i++)
        for (int j = 0; j < (i < match ? experiment->matches[i].game->players : player); j++)
            if (strcmp(experiment->matches[i].players[j].label, label) == 0)
                return true;
    return false;
}

static bool list_program(const Entrant *entrant, Listing listing, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, entrant->spec, error))
        return false;
    const char *command = spec.values[spec_find(&spec, "cmd", error)].text;
    const char *folder = spec.values[spec_find(&spec, "dir", error)].text;
    if (listing.json) {
        json_object(listing.json, NULL);
        json_string(listing.json, "player", entrant->label);
        json_string(listing.json, "cmd", command);
        json_string(listing.json, "dir", folder);
        json_end(listing.json);
    } else {
        table_cell(listing.table, "%s", entrant->label);
        table_cell(listing.table, "%s", command);
        table_cell(listing.table, "%s", folder);
    }
    spec_destroy(&spec);
    return true;
}

static bool list_programs(const Experiment *experiment, Listing listing, Error *error) {
    for (int i = 0; i < experiment->match_count; i++)
        for (int player = 0; player < experiment->matches[i].game->players; player++) {
            const Entrant *entrant = &experiment->matches[i].players[player];
            if (entrant_is_engine(entrant) && !played_before(experiment, i, player) &&
                !list_program(entrant, listing, error))
                return false;
        }
    return true;
}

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
    json_boolean(json, "sprt", match->has_sprt);
    json_end(json);
}

static bool write_plan(const Experiment *experiment, FILE *out, Error *error) {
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
    json_array(&json, "programs");
    bool ok = list_programs(experiment, (Listing){.json = &json}, error);
    json_end(&json);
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
        table_cell(table, "%s%" PRIu64, match->has_sprt ? "at most " : "", match->games);
    else
        table_cell(table, "until decided");
}

static bool print_programs(const Experiment *experiment, Format format, FILE *out, Error *error) {
    if (most_engines_in_a_match(experiment) == 0)
        return true;
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_column(&table, "starts the program", COLUMN_TEXT);
    table_column(&table, "in the folder", COLUMN_TEXT);
    bool ok = list_programs(experiment, (Listing){.table = &table}, error);
    fputc('\n', out);
    return table_finish(&table, format, out, error) && ok;
}

bool plan_print(const Experiment *experiment, Format format, FILE *out, Error *error) {
    if (format == FORMAT_JSON)
        return write_plan(experiment, out, error);
    if (format == FORMAT_HTML)
        return error_input(error, "--dry-run has no html form; allowed: text, json, csv, md");
    Table table = {0};
    table_column(&table, "match", COLUMN_NUMBER);
    table_column(&table, "game", COLUMN_TEXT);
    table_column(&table, "players", COLUMN_TEXT);
    table_column(&table, "seats", COLUMN_TEXT);
    table_column(&table, "opening plies", COLUMN_NUMBER);
    table_column(&table, "games", COLUMN_NUMBER);
    for (int i = 0; i < experiment->match_count; i++)
        add_match(&table, &experiment->matches[i], i + 1);
    if (!table_finish(&table, format, out, error))
        return false;
    // A CSV file holds one table, but nobody should miss that programs would be started.
    if (format == FORMAT_CSV)
        return print_programs(experiment, FORMAT_TEXT, stderr, error);
    fprintf(out, "\n%d match%s", experiment->match_count, experiment->match_count > 1 ? "es" : "");
    if (total_games(experiment))
        fprintf(out, ", %" PRIu64 " games", total_games(experiment));
    fprintf(out, ", seed %" PRIu64 ". Nothing was played.\n", experiment->seed);
    return print_programs(experiment, format, out, error);
}
