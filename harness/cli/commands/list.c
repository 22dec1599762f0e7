#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/output/table.h"
#include "harness/support/json.h"
#include "strategies/formula/evaluation.h"

typedef struct {
    const Catalog *catalog;
    const char *heading, *key;
    const Catalog *games; // those that its players may play; NULL in the listing of games
} Listing;

enum { LISTINGS = 2 };

// The games that a strategy plays, at their defaults; ends in NULL.
static bool find_games(const Catalog *games, const Schema *schema,
                       const char *names[MAX_SCHEMAS + 1], Error *error) {
    const Strategy *strategy = (const Strategy *)schema;
    for (int i = 0; i < MAX_SCHEMAS && catalog_at(games, i); i++) {
        const char *name = catalog_at(games, i)->name;
        Game *game = game_open_from(games, name, NULL, error); // `referee` has no defaults
        if (!game && error->kind != ERROR_INPUT)
            return false;
        if (game ? strategy_plays(strategy, game) : strategy->needs_no_rules)
            *names++ = name;
        game_close(game);
    }
    *names = NULL;
    return true;
}

// The terms of a game at its defaults; it has none if its rules are elsewhere. `json` is NULL for
// text.
static bool list_terms(const Catalog *games, const Schema *schema, Json *json, Error *error) {
    Game *game = game_open_from(games, schema->name, NULL, error);
    if (!game && error->kind != ERROR_INPUT)
        return false;
    Term terms[MAX_TERMS + 2];
    int count = game && game_has_rules(game) ? evaluation_list_terms(game, terms) : 0;
    if (json)
        json_array(json, "terms");
    else if (count && (game->ops->deal || game->ops->conceal))
        count = 0; // no player takes a formula for it
    else if (count)
        puts("    terms for formulas:");
    for (int i = 0; i < count; i++) {
        if (json) {
            json_object(json, NULL);
            json_string(json, "name", terms[i].name);
            json_string(json, "help", terms[i].help);
            json_end(json);
        } else if (i + 1 < count && terms[i + 1].of_opponents) {
            printf("      %s, %s: %s\n", terms[i].name, terms[i + 1].name, terms[i].help);
            i++;
        } else {
            printf("      %s: %s\n", terms[i].name, terms[i].help);
        }
    }
    if (json)
        json_end(json);
    game_close(game);
    return true;
}

// Leaves the object open.
static void write_entry(Json *json, const Schema *schema, const char *const *games) {
    json_object(json, NULL);
    json_string(json, "name", schema->name);
    json_string(json, "summary", schema->summary);
    if (games) {
        json_array(json, "games");
        for (; *games; games++)
            json_string(json, NULL, *games);
        json_end(json);
    }
    json_array(json, "parameters");
    for (int i = 0; i < schema->param_count; i++) {
        const Param *param = &schema->params[i];
        char allowed[PARAM_RANGE_TEXT];
        param_describe(param, allowed);
        json_object(json, NULL);
        json_string(json, "name", param->name);
        json_string(json, "default", param->fallback);
        json_boolean(json, "required", param->required);
        json_string(json, "allowed", allowed);
        json_string(json, "help", param->help);
        json_end(json);
    }
    json_end(json);
}

static void print_entry(const Schema *schema, const char *const *games) {
    printf("\n  %s: %s\n", schema->name, schema->summary);
    for (int i = 0; games && games[i]; i++)
        printf("%s%s%s", i ? ", " : "    plays ", games[i], games[i + 1] ? "" : "\n");
    for (int i = 0; i < schema->param_count; i++) {
        const Param *param = &schema->params[i];
        char allowed[PARAM_RANGE_TEXT], setting[96];
        param_describe(param, allowed);
        snprintf(setting, sizeof setting, "%s%s%s", param->name,
                 param->fallback   ? "="
                 : param->required ? " (needed)"
                                   : "",
                 param->fallback ? param->fallback : "");
        printf("    %-18s %s\n    %-18s (%s)\n", setting, param->help, "", allowed);
    }
}

static void add_entry(Table *table, const Listing *listing, const Schema *schema) {
    for (int i = -1; i < schema->param_count; i++) {
        const Param *param = i < 0 ? NULL : &schema->params[i];
        char allowed[PARAM_RANGE_TEXT] = "";
        if (param)
            param_describe(param, allowed);
        table_cell(table, "%s", listing->catalog->noun);
        table_cell(table, "%s", schema->name);
        table_cell(table, "%s", param ? param->name : "");
        table_cell(table, "%s", param && param->fallback ? param->fallback : "");
        table_cell(table, "%s", allowed);
        table_cell(table, "%s", param ? param->help : schema->summary);
    }
}

// `json` is NULL for text.
static bool print_listing(const Listing *listing, Json *json, Error *error) {
    if (json)
        json_array(json, listing->key);
    else
        printf("%s%s\n", listing->games ? "\n" : "", listing->heading);
    for (int i = 0; catalog_at(listing->catalog, i); i++) {
        const Schema *schema = catalog_at(listing->catalog, i);
        const char *names[MAX_SCHEMAS + 1], **games = listing->games ? names : NULL;
        if (games && !find_games(listing->games, schema, games, error))
            return false;
        if (json)
            write_entry(json, schema, games);
        else
            print_entry(schema, games);
        if (!games && !list_terms(listing->catalog, schema, json, error))
            return false;
        if (json)
            json_end(json);
    }
    if (json)
        json_end(json);
    return true;
}

static bool list_as_table(const Listing *listings, Format format, Error *error) {
    static const char *const headings[] = {"kind",    "name",    "parameter",
                                           "default", "allowed", "meaning"};
    Table table = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_column(&table, headings[i], COLUMN_TEXT);
    for (const Listing *listing = listings; listing < listings + LISTINGS; listing++)
        for (int i = 0; catalog_at(listing->catalog, i); i++)
            add_entry(&table, listing, catalog_at(listing->catalog, i));
    return table_finish(&table, format, stdout, error);
}

static bool run(Call *call, Error *error) {
    const Plugins *plugins = call->plugins;
    const Listing listings[LISTINGS] = {
        {&plugins->match_games, "Games", "games"},
        {&plugins->players, "Strategies", "strategies", &plugins->match_games}};
    Format format = call_format(call);
    if (format != FORMAT_TEXT && format != FORMAT_JSON)
        return list_as_table(listings, format, error);
    Json *json = format == FORMAT_JSON ? &(Json){.out = stdout} : NULL;
    if (json)
        json_object(json, NULL);
    bool ok = print_listing(&listings[0], json, error) && print_listing(&listings[1], json, error);
    if (json && ok)
        json_end(json);
    return ok;
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "List the games and strategies, with their parameters and terms",
    .examples = (const char *const[]){"winrate list", "winrate list --format json", NULL},
    .flags = {&flag_format_table, &flag_plugin},
    .run = run,
};
