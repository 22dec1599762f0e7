// The commands that tell of winrate itself: list and generate.
#include "harness/cli/completion.h"
#include "harness/cli/flags.h"
#include "harness/cli/help.h"
#include "harness/config/schema.h"
#include "harness/output/document.h"
#include "harness/plugins/compile.h"
#include "strategies/formula/evaluation.h"

// A game at its defaults; NULL for one that has none, such as `referee`.
static Game *open_usual(const Catalog *games, const Schema *schema) {
    return game_open_from(games, schema->name, NULL, &(Error){0});
}

static void describe_games_played(Sink *sink, const Catalog *games, const Strategy *strategy) {
    int count = 0;
    sink_list(sink, "games");
    for (int i = 0; catalog_at(games, i); i++) {
        const Schema *schema = catalog_at(games, i);
        g_autoptr(Game) game = open_usual(games, schema);
        if (game ? strategy_plays(strategy, game) : strategy->needs_no_rules) {
            sink_text(sink, NULL, NULL, schema->name);
            document_plain(sink, "%s%s", count++ ? ", " : "    plays ", schema->name);
        }
    }
    document_plain(sink, "%s", count ? "\n" : "");
    sink_end(sink);
}

static void describe_terms(Sink *sink, const Catalog *games, const Schema *schema) {
    g_autoptr(Game) game = open_usual(games, schema);
    Term terms[MAX_TERMS + 2];
    int count = game && game_has_rules(game) ? evaluation_list_terms(game, terms) : 0;
    if (count && sink_is_for_people(sink) && (game->ops->deal || game->ops->conceal))
        return; // no player takes a formula for it
    document_plain(sink, "%s", count ? "    terms for formulas:\n" : "");
    sink_list(sink, "terms");
    for (int i = 0; i < count; i++) {
        sink_object(sink, NULL, NULL);
        sink_text(sink, "name", NULL, terms[i].name);
        sink_text(sink, "help", NULL, terms[i].help);
        sink_end(sink);
        if (i + 1 < count && terms[i + 1].of_opponents)
            document_plain(sink, "      %s, %s: %s\n", terms[i].name, terms[i + 1].name,
                           terms[i].help);
        else if (!terms[i].of_opponents)
            document_plain(sink, "      %s: %s\n", terms[i].name, terms[i].help);
    }
    sink_end(sink);
}

static void describe_parameter(Sink *sink, const Param *param) {
    char allowed[PARAM_RANGE_TEXT];
    param_describe(param, allowed);
    Figure setting = param->fallback
                         ? figure_printf("%s=%s", param->name, param->fallback)
                         : figure_printf("%s%s", param->name, param->required ? " (needed)" : "");
    document_plain(sink, "    %-18s %s\n    %-18s (%s)\n", setting.text, param->help, "", allowed);
    sink_object(sink, NULL, NULL);
    sink_text(sink, "name", NULL, param->name);
    sink_text(sink, "default", NULL, param->fallback);
    sink_flag(sink, "required", NULL, param->required);
    sink_text(sink, "allowed", NULL, allowed);
    sink_text(sink, "help", NULL, param->help);
    sink_end(sink);
}

static void describe_catalog(Sink *sink, const Catalog *catalog, const Catalog *games) {
    document_plain(sink, "%s\n", catalog == games ? "Games" : "\nStrategies");
    sink_list(sink, catalog == games ? "games" : "strategies");
    for (int i = 0; catalog_at(catalog, i); i++) {
        const Schema *schema = catalog_at(catalog, i);
        document_plain(sink, "\n  %s: %s\n", schema->name, schema->summary);
        sink_object(sink, NULL, NULL);
        sink_text(sink, "name", NULL, schema->name);
        sink_text(sink, "summary", NULL, schema->summary);
        if (catalog != games)
            describe_games_played(sink, games, (const Strategy *)schema);
        sink_list(sink, "parameters");
        for (int j = 0; schema_listed_param(schema, j); j++)
            describe_parameter(sink, schema_listed_param(schema, j));
        sink_end(sink);
        if (catalog == games)
            describe_terms(sink, games, schema);
        sink_end(sink);
    }
    sink_end(sink);
}

// For the formats that do not nest: a row for each entry, and one for each of its parameters.
static void tabulate_catalog(Sink *sink, const Catalog *catalog) {
    const Schema *schema;
    for (int i = 0; (schema = catalog_at(catalog, i)); i++)
        for (int j = -1; j < 0 || schema_listed_param(schema, j); j++) {
            Param param =
                j < 0 ? (Param){.help = schema->summary} : *schema_listed_param(schema, j);
            char allowed[PARAM_RANGE_TEXT] = "";
            if (j >= 0)
                param_describe(&param, allowed);
            sink_row(sink);
            sink_text(sink, "kind", "kind", catalog->noun);
            sink_text(sink, "name", "name", schema->name);
            sink_text(sink, "parameter", "parameter", param.name);
            sink_text(sink, "default", "default", param.fallback);
            sink_text(sink, "allowed", "allowed", allowed);
            sink_text(sink, "meaning", "meaning", param.help);
            sink_end(sink);
        }
}

static bool list(Call *call, Error *error) {
    (void)error;
    const Catalog *games = &call->plugins->match_games, *players = &call->plugins->players;
    Sink sink = {call_format(call), stdout};
    if (sink.format == FORMAT_TEXT || sink.format == FORMAT_JSON) {
        sink_object(&sink, NULL, NULL);
        describe_catalog(&sink, games, games);
        describe_catalog(&sink, players, games);
    } else {
        sink_table(&sink, NULL, NULL);
        tabulate_catalog(&sink, games);
        tabulate_catalog(&sink, players);
    }
    sink_end(&sink);
    return true;
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "List the games and strategies, with their parameters and terms",
    .examples = (const char *const[]){"winrate list", "winrate list --format json", NULL},
    .flags = {&flag_format_table, &flag_plugin},
    .run = list,
};

enum { FILE_SCHEMA, FILE_MAN, FILE_BASH, FILE_ZSH, FILE_GAME, FILE_STRATEGY, FILE_HEADER };

extern const char embedded_game_c[], embedded_strategy_c[];

static const Param param_kind = {
    "KIND", PARAM_CHOICE,
    .choices =
        (const char *const[]){"schema", "man", "bash", "zsh", "game", "strategy", "header", NULL}};

static bool generate(Call *call, Error *error) {
    ParamValue kind = {0};
    if (!call_argument(call, 0, &param_kind, &kind, error))
        return false;
    const char *texts[] = {[FILE_GAME] = embedded_game_c, embedded_strategy_c, embedded_winrate_h};
    if (texts[kind.integer])
        fputs(texts[kind.integer], stdout);
    else if (kind.integer == FILE_MAN)
        help_print_man(call->commands, stdout);
    else if (kind.integer != FILE_SCHEMA)
        (kind.integer == FILE_BASH ? completion_print_bash : completion_print_zsh)(call->commands,
                                                                                   stdout);
    return kind.integer != FILE_SCHEMA || json_schema_print(stdout, error);
}

const Command generate_command = {
    .name = "generate",
    .usage = "game|strategy|header|schema|man|bash|zsh",
    .summary = "Print a plug-in to start from, the config schema, the man page or completion",
    .details =
        "game and strategy are complete plug-ins, and header is the winrate.h that they "
        "include. schema is the JSON Schema of configs; bash and zsh are those shells' completion.",
    .examples = (const char *const[]){"winrate generate game > four.c",
                                      "winrate generate schema > winrate.schema.json",
                                      "winrate generate bash > winrate.bash", NULL},
    .run = generate,
};
