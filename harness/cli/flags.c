#include "harness/cli/flags.h"

#include "harness/config/experiment.h"
#include "harness/config/keys.h"
#include "harness/play/arbiter.h"
#include "harness/process/pinning.h"
#include "harness/support/seed.h"

enum { MAX_THREADS = 1024 };

const Flag flag_db = {
    {"db", PARAM_FILE, "results/winrate.db", .help = "the database"}, "FILE", &file_database};
const Flag flag_threads = {{"threads", PARAM_INTEGER, NULL, 1, MAX_THREADS,
                            .help = "worker threads (default: the CPUs that this process may use)"},
                           "N"};
const Flag flag_games = {
    {"games", PARAM_INTEGER, NULL, 1, (double)MAX_GAMES, .help = "games in each match"}, "N"};
const Flag flag_precision = {
    {"precision", PARAM_REAL, NULL, LEAST_PRECISION, 0.5,
     .help = "play until the score's interval reaches no further than P from it, as in 0.01"},
    "P"};
const Flag flag_seed = {
    {"seed", PARAM_TEXT,
     .help = "the seed of all random choices (default: 1, unless a config sets it)"},
    "S"};
const Flag flag_opening_plies = {{"opening-plies", PARAM_INTEGER, "0", 0, MAX_PLIES,
                                  .help = "random plies before the players take over"},
                                 "N"};
const Flag flag_seats = {{"seats", PARAM_CHOICE, "rotate", .choices = seats_choices,
                          .help = "play each opening in every seat order, or always as named"},
                         "S"};
const Flag flag_openings = {
    {"openings", PARAM_FILE, .help = "positions or moves to start from, one opening a line"},
    "FILE"};
const Flag flag_order = {{"openings-order", PARAM_CHOICE, "listed", .choices = order_choices,
                          .help = "use the openings as listed, or in an order drawn from the seed"},
                         "O"};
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
const Flag flag_reuse = {
    {"reuse", PARAM_BOOLEAN,
     .help = "take the games that the database already holds, and play only the rest"}};
const Flag flag_record_moves = {
    {"record-moves", PARAM_BOOLEAN,
     .help = "store each move's time, score and line for built-in players too"}};
static const FileUse log_folder = {.written = true, .contents = GAME_LOG_PATTERN};
const Flag flag_logs = {
    {"logs", PARAM_FOLDER,
     .help = "write each game's conversation and standard error to a file there"},
    "FOLDER",
    &log_folder};
const Flag flag_pin = {
    {"pin", PARAM_BOOLEAN, .help = "keep each worker, and its engines, on a CPU of its own"}};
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
    *overrides = (Overrides){.games = (uint64_t)call_value(call, &flag_games)->integer,
                             .precision = call_value(call, &flag_precision)->real,
                             .has_seed = call_value(call, &flag_seed)->given};
    return call_seed(call, &overrides->seed, error);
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
