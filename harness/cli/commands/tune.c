#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/cli/plugin_flag.h"
#include "harness/cli/results.h"
#include "harness/config/bundled.h"
#include "harness/config/experiment.h"
#include "harness/config/keys.h"
#include "harness/support/json.h"
#include "harness/support/words.h"

static const Flag flag_check_games = {
    {"check-games", PARAM_INTEGER, NULL, 1, MAX_TUNING_GAMES,
     .help = "games of the check that follows the search (default: a fifth of --games)"},
    "N"};
static const Flag flag_budget = {{"games", PARAM_INTEGER, NULL, 1, MAX_TUNING_GAMES,
                                  .help = "games of the search (default: 20000)"},
                                 "N"};
static const Flag flag_start = {
    {"start", PARAM_TEXT, .help = "values to start from (default: the middle of each range)"},
    "NAME=VALUE,..."};
static const Flag flag_also_on = {
    {"also-on", PARAM_TEXT, .help = "more games or boards to tune on at the same time"},
    "\"GAME GAME...\""};

static bool write_games(Json *json, const Call *call, Error *error) {
    const char *more = call_value(call, &flag_also_on)->text;
    char **words = words_split(more ? more : "", error);
    if (!words)
        return error_at(error, "--also-on");
    json_array(json, "game");
    json_string(json, NULL, call->arguments[0]);
    for (int i = 0; words[i]; i++)
        json_string(json, NULL, words[i]);
    json_end(json);
    free(words);
    return true;
}

// A name may hold blanks, as those of engines' options do.
static bool write_starts(Json *json, const Call *call, Error *error) {
    const char *text = call_value(call, &flag_start)->text;
    char *copy = duplicate(text ? text : "", error), *rest = copy;
    bool ok = copy != NULL;
    json_object(json, "start");
    while (ok && rest && *(rest += strspn(rest, ", "))) {
        const char *name = strsep(&rest, "=");
        ok = rest || error_input(error, "--start: found \"%.200s\"; allowed: NAME=VALUE,...", name);
        if (ok)
            json_string(json, name, strsep(&rest, ", "));
    }
    json_end(json);
    free(copy);
    return ok;
}

// The config that the command line stands for.
static char *format_config(const Call *call, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    Json json = {.out = text.out};
    json_object(&json, NULL);
    json_string(&json, "name", "tune");
    json_string(&json, "seats", seats_choices[call_value(call, &flag_seats)->integer]);
    json_integer(&json, "opening_plies", call_value(call, &flag_opening_plies)->integer);
    json_string(&json, "openings", call_value(call, &flag_openings)->text);
    json_string(&json, "openings_order", order_choices[call_value(call, &flag_order)->integer]);
    bool ok = write_games(&json, call, error);
    json_object(&json, "tune");
    json_string(&json, "player", call->arguments[1]);
    ok = ok && write_starts(&json, call, error);
    json_array(&json, "opponents");
    for (int i = 2; i < call->argument_count; i++)
        json_string(&json, NULL, call->arguments[i]);
    while (json.depth > 0)
        json_end(&json);
    char *config = text_finish(&text, error);
    if (!ok)
        free(config);
    return ok ? config : NULL;
}

static Plan *read_arguments(const Call *call, const Overrides *overrides, Error *error) {
    g_autofree char *config = format_config(call, error);
    return config ? plan_from_text(NULL, config, call->plugins, overrides, error) : NULL;
}

static Plan *read_config(const Call *call, const Overrides *overrides, Error *error) {
    static const Flag *const keys[] = {&flag_start,         &flag_also_on,  &flag_seats,
                                       &flag_opening_plies, &flag_openings, &flag_order};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (call_value(call, keys[i])->given) {
            error_write(error, ERROR_INPUT, "--%s goes with GAME PLAYER; a config has a key for it",
                        keys[i]->param.name);
            return NULL;
        }
    g_autofree char *path = bundled_config_path(call->arguments[0], error);
    g_autoptr(Plan) plan = path ? plan_from_file(path, call->plugins, overrides, error) : NULL;
    if (!path && error->kind == ERROR_INPUT)
        error_append(error, "; to tune without a config, give a GAME and a PLAYER");
    if (!plan || plan->tuning.player)
        return g_steal_pointer(&plan);
    error_input(error, "%s has no \"tune\"; add one, or play it with `winrate run`",
                call->arguments[0]);
    return NULL;
}

static bool run(Call *call, Error *error) {
    Overrides overrides;
    if (!call_overrides(call, &overrides, error))
        return false;
    overrides.games = (uint64_t)call_value(call, &flag_budget)->integer;
    overrides.check_games = (uint64_t)call_value(call, &flag_check_games)->integer;
    g_autoptr(Plan) plan =
        (call->argument_count == 1 ? read_config : read_arguments)(call, &overrides, error);
    return plan && results_play(call, plan, error);
}

const Command tune_command = {
    .name = "tune",
    .usage = "GAME PLAYER [OPPONENT...]",
    .min_arguments = 1,
    .max_arguments = MAX_ENTRANTS,
    .summary = "Find the best values of a player's parameters",
    .details = "LOW..HIGH marks what to tune, in any numeric parameter, constant or engine option. "
               "With no opponent the candidates play each other. A check on fresh seeds follows. "
               "A CONFIG that has the key tune may stand in place of the arguments.",
    .examples =
        (const char *const[]){
            "winrate tune isola mobility:depth=1,own=0..8,opp=0..8 --games 4000",
            "winrate tune box tiles:prepare=0..1,block=0..3 tiles:style=prepare --games 400", NULL},
    .flags = {&flag_budget, &flag_check_games,   &flag_start,    &flag_also_on, &flag_seed,
              &flag_seats,  &flag_opening_plies, &flag_openings, &flag_order,   &flag_threads,
              &flag_db,     &flag_format_report, &flag_junit,    &flag_dry_run, &flag_fresh,
              &flag_resume, &flag_record_moves,  &flag_logs,     &flag_pin,     &flag_quiet,
              &flag_plugin},
    .run = run,
};
