#include "harness/cli/results.h"
#include "harness/support/words.h"

static const Flag flag_tuning_games = {{"games"}, "N", NULL, KEY_TUNING_GAMES};
static const Flag flag_check_games = {{"check-games"}, "N", NULL, KEY_CHECK_GAMES};
static const Flag flag_start = {
    {"start", PARAM_TEXT, .help = "values to start from (default: the middle of each range)"},
    "NAME=VALUE,..."};
static const Flag flag_also_on = {
    {"also-on", PARAM_TEXT, .help = "more games or boards to tune on at the same time"},
    "\"GAME GAME...\""};

static bool set_games(const Call *call, cJSON *config, Error *error) {
    const char *more = call_value(call, &flag_also_on)->text;
    g_autofree char **words = words_split(more ? more : "", error);
    cJSON *games = key_add(config, KEY_GAME, cJSON_CreateStringArray(call->arguments, 1));
    for (int i = 0; words && words[i]; i++)
        cJSON_AddItemToArray(games, cJSON_CreateString(words[i]));
    return words || error_at(error, "--also-on");
}

// A name may hold blanks, as those of engines' options do.
static bool set_starts(const Call *call, cJSON *config, Error *error) {
    g_autofree char *text = g_strdup(call_value(call, &flag_start)->text);
    cJSON *starts = key_add(config, KEY_START, cJSON_CreateObject());
    for (char *rest = text; rest && *(rest += strspn(rest, ", "));) {
        const char *name = strsep(&rest, "=");
        if (!rest)
            return error_input(error, "--start: found \"%.200s\"; allowed: NAME=VALUE,...", name);
        cJSON_AddStringToObject(starts, name, strsep(&rest, ", "));
    }
    return true;
}

static Plan *read_arguments(const Call *call, Error *error) {
    g_autoptr(cJSON) config = config_new("tune");
    key_add(config, KEY_TUNED, cJSON_CreateString(call->arguments[1]));
    key_add(config, KEY_OPPONENTS,
            cJSON_CreateStringArray(call->arguments + 2, call->argument_count - 2));
    return set_games(call, config, error) && set_starts(call, config, error)
               ? call_plan(call, config, error)
               : NULL;
}

static Plan *read_config(const Call *call, Error *error) {
    static const Flag *const keys[] = {&flag_start,         &flag_also_on,  &flag_seats,
                                       &flag_opening_plies, &flag_openings, &flag_order};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (call_value(call, keys[i])->given) {
            error_input(error, "--%s goes with GAME PLAYER; a config has a key for it",
                        keys[i]->param.name);
            return NULL;
        }
    g_autoptr(Plan) plan =
        call_read_config(call, "; to tune without a config, give a GAME and a PLAYER", error);
    if (!plan || plan->tuning.player)
        return g_steal_pointer(&plan);
    error_input(error, "%s has no \"tune\"; add one, or play it with `winrate run`",
                call->arguments[0]);
    return NULL;
}

static bool run(Call *call, Error *error) {
    g_autoptr(Plan) plan = (call->argument_count == 1 ? read_config : read_arguments)(call, error);
    return plan && results_play(call, plan, error);
}

const Command tune_command = {
    .name = "tune",
    .usage = "GAME PLAYER [OPPONENT...]",
    .or_config = true,
    .summary = "Find the best values of a player's parameters",
    .details = "LOW..HIGH marks what to tune, in any numeric parameter, constant or engine option; "
               "{LOW..HIGH} does in cmd, and true..false in a switch. "
               "With no opponent the candidates play each other. A check on fresh seeds follows. "
               "A CONFIG that has the key tune may stand in place of the arguments.",
    .examples =
        (const char *const[]){
            "winrate tune isola mobility:depth=1,own=0..8,opp=0..8 --games 4000",
            "winrate tune box tiles:prepare=0..1,block=0..3 tiles:style=prepare --games 400", NULL},
    .flags = {&flag_tuning_games,  &flag_check_games, &flag_start,
              &flag_also_on,       &flag_seed,        &flag_seats,
              &flag_opening_plies, &flag_openings,    &flag_order,
              &flag_threads,       &flag_db,          &flag_format_report,
              &flag_table,         &flag_junit,       &flag_dry_run,
              &flag_fresh,         &flag_resume,      &flag_reuse,
              &flag_record_moves,  &flag_logs,        &flag_pin,
              &flag_quiet,         &flag_plugin},
    .run = run,
};
