#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/review/review_page.h"
#include "harness/review/review_write.h"
#include "harness/support/files.h"
#include "harness/support/interrupt.h"

static const Flag flag_judge = {
    {"judge", PARAM_TEXT,
     .help = "who estimates where the solver cannot reach (default: a general search)"},
    "PLAYER"};
static const Flag flag_seconds = {{"seconds", PARAM_REAL, "0.05", 0, 1e6,
                                   .help = "the solver's time for each position; 0 for no solver"},
                                  "S"};
static const Flag flag_first_games = {
    {"games", PARAM_INTEGER, "100", 1, 100000, .help = "review the match's first N games"}, "N"};
static const Flag flag_worst = {
    {"worst", PARAM_INTEGER, "3", 0, 1e6, .help = "mistakes of a match to show on the board"}, "N"};
static const Flag flag_save = {
    {"save-openings", PARAM_FILE, .help = "write the position before each mistake there"},
    "FILE",
    &file_written};

static bool save_openings(const Review *review, const char *path, Error *error) {
    FILE *out = output_open(path, error);
    return (out && output_close(out, path, review_write_openings(review, out, error), error)) ||
           error_at(error, "--save-openings");
}

static bool read_options(const Call *call, const Match *match, ReviewOptions *options,
                         Error *error) {
    const Game *game = match->game;
    const char *judge = call_value(call, &flag_judge)->text,
               *path = call_value(call, &flag_save)->text;
    *options = (ReviewOptions){.players = &call->plugins->players,
                               .judge = judge ? judge : usual_judge(game),
                               .seconds = call_value(call, &flag_seconds)->real,
                               .first = 1,
                               .last = (uint64_t)call_value(call, &flag_first_games)->integer,
                               .threads = call_threads(call),
                               .quiet = call_value(call, &flag_quiet)->given};
    if (!game_has_rules(game))
        return error_input(error, "a review needs the rules of %s; %s", game->spec,
                           game_is_unloaded(game)
                               ? "add --plugin with its file"
                               : "`winrate replay` shows what the engines thought");
    if (path && game->cannot_read_positions)
        return error_input(error,
                           "--save-openings: no game of %s could start from these positions; "
                           "give its plug-in a `load` function, or leave the flag out",
                           game->spec);
    if (path && !output_check(path, error))
        return error_at(error, "--save-openings");
    if (call->argument_count == 3) {
        if (call_value(call, &flag_first_games)->given)
            return error_input(error, "--games is for a whole match; leave it or NUMBER out");
        if (!call_game_number(call, match, &options->first, error))
            return false;
        options->last = options->first;
    }
    return call_seed(call, &options->seed, error);
}

static bool print(const Call *call, Store *store, const Review *review, Error *error) {
    const ParamValue *worst = call_value(call, &flag_worst);
    Format format = call_format(call);
    if (format == FORMAT_HTML)
        return review_write_page(review, store, stdout, error);
    if (format == FORMAT_JSON) {
        review_write_json(review, stdout);
        return true;
    }
    bool shows_all = call->argument_count == 3 && !worst->given;
    return review_write(review, shows_all ? MAX_PLIES : (int)worst->integer, format, stdout, error);
}

static bool review_run(const Call *call, Store *store, const Run *run, Error *error) {
    Match match;
    ReviewOptions options;
    if (!call_match(call, run, &match, error) || !read_options(call, &match, &options, error))
        return false;
    const char *path = call_value(call, &flag_save)->text;
    Review review;
    interrupt_catch();
    bool ok = review_match(&review, store, run->id, &match, &options, error);
    interrupt_release();
    ok = ok && print(call, store, &review, error) && (!path || save_openings(&review, path, error));
    review_destroy(&review);
    return ok;
}

static bool run(Call *call, Error *error) {
    return call_on_run(call, review_run, error);
}

const Command review_command = {
    .name = "review",
    .usage = "RUN MATCH [NUMBER]",
    .min_arguments = 2,
    .max_arguments = 3,
    .summary = "Find the moves that threw stored games away",
    .details = "A mistake is proven by the solver where it reaches in the time given, and is "
               "otherwise estimated by the judge. The html format marks them in the game viewer.",
    .examples = (const char *const[]){"winrate review 1 1 --games 4",
                                      "winrate review 1 1 7 --judge mcts:playouts=500", NULL},
    .flags = {&flag_judge, &flag_seconds, &flag_first_games, &flag_worst, &flag_save, &flag_seed,
              &flag_threads, &flag_db, &flag_quiet, &flag_format_report, &flag_plugin},
    .run = run,
};
