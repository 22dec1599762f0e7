#include "harness/cli/flags.h"

#include "harness/config/files.h"
#include "harness/play/arbiter.h"
#include "harness/process/pinning.h"
#include "harness/support/words.h"

enum { MAX_THREADS = 1024 };

static const FileUse log_folder = {.written = true, .contents = GAME_LOG_PATTERN};

const Flag flag_budget = {{"budget"}, "N", NULL, KEY_BUDGET};
const Flag flag_games = {{"games", .help = "games in each match"}, "N", NULL, KEY_GAMES_PER_MATCH};
const Flag flag_precision = {{"precision"}, "P", NULL, KEY_PRECISION};
const Flag flag_seed = {{"seed"}, "S", NULL, KEY_SEED};
const Flag flag_seats = {{"seats"}, "S", NULL, KEY_SEATS};
const Flag flag_opening_plies = {{"opening-plies"}, "N", NULL, KEY_OPENING_PLIES};
const Flag flag_openings = {{"openings"}, "FILE", &file_read, KEY_OPENINGS};
const Flag flag_order = {{"openings-order"}, "O", NULL, KEY_OPENINGS_ORDER};
const Flag flag_sprt_model = {{"sprt-model"}, "M", NULL, KEY_MODEL};
const Flag flag_sprt_alpha = {{"sprt-alpha"}, "P", NULL, KEY_ALPHA};
const Flag flag_sprt_beta = {{"sprt-beta"}, "P", NULL, KEY_BETA};
const Flag flag_max_forfeits = {{"max-forfeits"}, "N", NULL, KEY_MAX_FORFEITS};
const Flag flag_record_moves = {{"record-moves"}, .key = KEY_RECORD_MOVES};
const Flag flag_logs = {{"logs"}, "FOLDER", &log_folder, KEY_LOGS};
const Flag flag_pin = {{"pin"}, .key = KEY_PIN};
const Flag flag_reuse = {{"reuse"}, .key = KEY_REUSE};

const Flag flag_db = {
    {"db", PARAM_FILE, "results/winrate.db", .help = "the database"}, "FILE", &file_database};
const Flag flag_threads = {{"threads", PARAM_INTEGER, NULL, 1, MAX_THREADS,
                            .help = "worker threads (default: the CPUs that this process may use)"},
                           "N"};
const Flag flag_dry_run = {
    {"dry-run", PARAM_BOOLEAN,
     .help = "check the input, list the matches and the programs they start, and play nothing"}};
const Flag flag_shard = {
    {"shard", PARAM_TEXT, .help = "play only the I-th of N parts, for `merge` to join"}, "I/N"};
const Flag flag_junit = {
    {"junit", PARAM_FILE, .help = "also write the verdicts there, as JUnit XML"},
    "FILE",
    &file_written};
const Flag flag_quiet = {{"quiet", PARAM_BOOLEAN, .help = "show no progress"}};
const Flag flag_fresh = {
    {"fresh", PARAM_BOOLEAN, .help = "start anew, even if an earlier start is unfinished"}};
const Flag flag_resume = {
    {"resume", PARAM_BOOLEAN, .help = "go on with an earlier run, and never start a new one"}};
const Flag flag_plugin = {
    {"plugin", PARAM_FILES,
     .help = "a .c or .so file with games or strategies, whose code is run; repeat it for more"},
    "FILE"};
const Flag flag_sprt = {
    {"sprt", PARAM_TEXT,
     .help =
         "play until the first player is shown to be nearer ELO1 stronger (pass) or ELO0 (fail)"},
    "ELO0,ELO1"};
const Flag flag_position = {{"position", PARAM_TEXT, .help = "start here, in the game's notation"},
                            "P"};
const Flag flag_moves = {
    {"moves", PARAM_TEXT, .may_be_empty = true, .help = "play these moves first"}, "\"M M...\""};

// The choices are in the order of Format.
#define FORMAT_FLAG(...)                                                                       \
    {                                                                                          \
        {"format", PARAM_CHOICE, "text",                                                       \
         .choices = (const char *const[]){"text", "json", __VA_ARGS__}, .help = "the output"}, \
            "F"                                                                                \
    }
const Flag flag_format_plain = FORMAT_FLAG(NULL);
const Flag flag_format_table = FORMAT_FLAG("csv", "md", "latex", NULL);
const Flag flag_format_report = FORMAT_FLAG("csv", "md", "latex", "html", NULL);

const Flag flag_table = {
    {"table", PARAM_CHOICE, .help = "print just this table",
     .choices = (const char *const[]){"matches", "ratings", "overall", "cross-table", "published",
                                      "scaling", NULL}},
    "NAME"};

bool call_open_plugins(Call *call, Error *error) {
    const char *text = call_value(call, &flag_plugin)->text;
    call->plugins =
        plugins_create(call_value(call, &flag_dry_run)->given ? PLUGINS_LISTED : PLUGINS_LOADED);
    g_autofree char **words = words_split(text ? text : "", error);
    bool ok = words != NULL;
    for (size_t i = 0; ok && words[i]; i++) {
        g_autofree char *path = paths_resolve(".", words[i], PARAM_FILE, error);
        ok = path ? plugins_add(call->plugins, path, error) : error_at(error, "--plugin");
    }
    return ok;
}

Game *call_open_game(const Call *call, const char *position, Error *error) {
    return game_open_from(&call->plugins->games, call->arguments[0], position, error);
}

// The flag's value, whatever a command calls the flag that sets this key; zero unless it was given.
static ParamValue given_for(const Call *call, KeyId key) {
    for (int i = 0; call->command->flags[i]; i++)
        if (call->command->flags[i]->key == key && call->values[i].given)
            return call->values[i];
    return (ParamValue){0};
}

static bool set_bounds(cJSON *config, const char *text, Error *error) {
    if (!text)
        return !cJSON_HasObjectItem(config, "sprt") ||
               error_input(error, "--sprt-model, --sprt-alpha and --sprt-beta need bounds; add "
                                  "--sprt ELO0,ELO1");
    const Param *bound = &config_keys[KEY_ELO0].param;
    g_auto(GStrv) bounds = g_strsplit(text, ",", 2);
    for (int i = 0; i < 2; i++) {
        if (!bounds[i] || !param_parse(bound, bounds[i], &(ParamValue){0}, error))
            return error_input(
                error, "--sprt: found \"%.40s\"; allowed: two numbers from %g to %g, such as 0,20",
                text, bound->min, bound->max);
        key_set(config, i ? KEY_ELO1 : KEY_ELO0, bounds[i]);
    }
    return true;
}

Plan *call_plan(const Call *call, cJSON *config, Error *error) {
    for (KeyId key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        ParamValue value = given_for(call, key);
        if (value.given)
            key_set(config, key,
                    param_text(&config_keys[key].param, &value, (char[PARAM_VALUE_TEXT]){0}));
    }
    return set_bounds(config, call_value(call, &flag_sprt)->text, error)
               ? plan_from_config(config, call->plugins, &(Overrides){0}, error)
               : NULL;
}

bool call_run(const Call *call, int index, int64_t *run, Error *error) {
    static const Param param = {"RUN", PARAM_INTEGER, NULL, 1, INT32_MAX};
    ParamValue value = {0};
    bool ok = index >= call->argument_count || call_argument(call, index, &param, &value, error);
    *run = value.integer;
    return ok;
}

bool call_match(const Call *call, const Run *run, Match *match, Error *error) {
    const Param param = {"MATCH", PARAM_INTEGER, NULL, 1, run->plan->match_count};
    ParamValue value;
    bool ok = call_argument(call, 1, &param, &value, error);
    if (ok)
        *match = plan_match(run->plan, (int)value.integer);
    return ok;
}

bool call_game_number(const Call *call, const Match *match, uint64_t *number, Error *error) {
    const Param param = {"NUMBER", PARAM_INTEGER, NULL, 1, (double)series_limit(match->series)};
    ParamValue value;
    bool ok = call_argument(call, 2, &param, &value, error);
    *number = (uint64_t)value.integer;
    return ok;
}

Format call_format(const Call *call) {
    // A command has at most one of them, and the others are 0.
    return (Format)(call_value(call, &flag_format_plain)->integer +
                    call_value(call, &flag_format_table)->integer +
                    call_value(call, &flag_format_report)->integer);
}

const char *call_table(const Call *call) {
    const ParamValue *table = call_value(call, &flag_table);
    return table->given ? flag_table.param.choices[table->integer] : NULL;
}

int call_threads(const Call *call) {
    const ParamValue *threads = call_value(call, &flag_threads);
    if (threads->set)
        return (int)threads->integer;
    int count = cpus_usable();
    return count > MAX_THREADS ? MAX_THREADS : count;
}

RunOptions call_run_options(const Call *call) {
    return (RunOptions){{call_threads(call), call_value(call, &flag_record_moves)->integer,
                         call_value(call, &flag_pin)->integer, call_value(call, &flag_logs)->text},
                        {.resume = call_value(call, &flag_fresh)->integer    ? RESUME_NEVER
                                   : call_value(call, &flag_resume)->integer ? RESUME_ONLY
                                                                             : RESUME_IF_UNFINISHED,
                         .reuse = call_value(call, &flag_reuse)->integer,
                         .quiet = call_value(call, &flag_quiet)->integer}};
}

bool call_seed(const Call *call, uint64_t *seed, Error *error) {
    const char *text = call_value(call, &flag_seed)->text;
    *seed = 1;
    return !text || seed_parse(text, seed, error) || error_at(error, "--seed");
}

bool call_overrides(const Call *call, Overrides *overrides, Error *error) {
    *overrides = (Overrides){(uint64_t)(given_for(call, KEY_GAMES_PER_MATCH).integer +
                                        given_for(call, KEY_TUNING_GAMES).integer),
                             (uint64_t)given_for(call, KEY_CHECK_GAMES).integer,
                             (uint64_t)given_for(call, KEY_BUDGET).integer,
                             given_for(call, KEY_PRECISION).real, given_for(call, KEY_SEED).given};
    return call_seed(call, &overrides->seed, error);
}

Plan *call_read_config(const Call *call, const char *hint, Error *error) {
    Overrides overrides;
    g_autofree char *path = bundled_config_path(call->arguments[0], error);
    if (!path)
        error_append(error, "%s", hint);
    return path && call_overrides(call, &overrides, error)
               ? plan_from_file(path, call->plugins, &overrides, error)
               : NULL;
}

Store *call_open_store(const Call *call, StoreMode mode, Error *error) {
    bool resume = call_value(call, &flag_resume)->given;
    if (resume && call_value(call, &flag_fresh)->given) {
        error_input(error, "--fresh and --resume contradict each other; keep one");
        return NULL;
    }
    const char *path = call_value(call, &flag_db)->text;
    return store_open(path ? path : flag_db.param.fallback, resume ? STORE_WRITE : mode, error);
}

bool call_on_run(const Call *call, RunAction *act, Error *error) {
    int64_t id;
    g_autoptr(Store) store =
        call_run(call, 0, &id, error) ? call_open_store(call, STORE_READ, error) : NULL;
    g_auto(Run) run = {0};
    return store && store_load_run(store, id, call->plugins, &run, error) &&
           act(call, store, &run, error);
}
