#include <limits.h>

#include "harness/assess/assessment.h"
#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/runner/interrupt.h"

static const Flag flag_player = {
    {"player", PARAM_TEXT, "mcts:playouts=1024", .help = "the thinker: any built-in player"},
    "PLAYER"};
static const Flag flag_doublings = {
    {"doublings", PARAM_INTEGER, "4", 0, MAX_DOUBLINGS,
     .help = "how many doublings of playouts, nodes or ms lead up to the thinker's"},
    "N"};
static const Flag flag_report = {
    {"report", PARAM_INTEGER, NULL, 1, 1e15, .help = "print a stored assessment, and play nothing"},
    "RUN"};

static bool print(const Call *call, Store *store, int64_t run, Error *error) {
    Assessment assessment;
    if (!assessment_load(&assessment, store, run, call->plugins, error))
        return false;
    Format format = call_format(call);
    bool ok = true;
    if (format == FORMAT_JSON)
        assessment_write_json(&assessment, stdout);
    else if (format == FORMAT_CSV)
        ok = assessment_write_csv(&assessment, stdout, error);
    else
        ok = assessment_write_tables(&assessment, format, stdout, error);
    assessment_destroy(&assessment);
    return ok;
}

static bool play(const Call *call, Error *error) {
    Plan plan = {.games = call->arguments,
                 .game_count = call->argument_count,
                 .thinker = call_value(call, &flag_player)->text,
                 .doublings = (int)call_value(call, &flag_doublings)->integer,
                 .opening_plies = (int)call_value(call, &flag_opening_plies)->integer};
    Experiment experiment;
    if (!call_overrides(call, &plan.overrides, error) ||
        !plan_experiment(&plan, &experiment, error))
        return false;
    RunOptions options = call_run_options(call);
    Store *store = runner_check(&experiment, &options, error)
                       ? call_open_store(call, STORE_CREATE, error)
                       : NULL;
    int64_t run;
    bool ok = store && runner_play(store, &experiment, &options, &run, error);
    interrupt_release();
    ok = ok && print(call, store, run, error);
    store_close(store);
    experiment_destroy(&experiment);
    return ok;
}

static bool run(Call *call, Error *error) {
    static const Flag *const playing[] = {&flag_player, &flag_doublings, &flag_opening_plies,
                                          &flag_games,  &flag_seed,      &flag_fresh,
                                          &flag_resume};
    const ParamValue *stored = call_value(call, &flag_report);
    if (!stored->given)
        return call->argument_count ? play(call, error)
                                    : error_input(error, "assess needs a GAME, or --report RUN");
    if (call->argument_count)
        return error_input(error, "--report plays nothing; leave out the GAME");
    for (size_t i = 0; i < COUNT_OF(playing); i++)
        if (call_value(call, playing[i])->given)
            return error_input(error, "--report plays nothing; leave out --%s",
                               playing[i]->param.name);
    Store *store = call_open_store(call, STORE_READ, error);
    bool ok = store && print(call, store, stored->integer, error);
    store_close(store);
    return ok;
}

const Command assess_command = {
    .name = "assess",
    .usage = "GAME...",
    .max_arguments = INT_MAX,
    .summary = "Is it a good game: balance, draws, length, reward for skill",
    .details = "Plays random players and a thinking one against themselves and each other, and the "
               "thinker against itself with half the search. Several games are shown side by side, "
               "and values joined by / give every combination. The games are stored as an "
               "ordinary run, with 240 in each match unless --games says otherwise.",
    .examples = (const char *const[]){"winrate assess dujoku",
                                      "winrate assess dujoku:size=5/6,reach=queen/rook --games 60",
                                      "winrate assess isola hip --player alphabeta:nodes=4096",
                                      "winrate assess --report 3 --format md", NULL},
    .flags = {&flag_player, &flag_doublings, &flag_opening_plies, &flag_games, &flag_seed,
              &flag_report, &flag_db, &flag_threads, &flag_fresh, &flag_resume, &flag_quiet,
              &flag_format_table, &flag_plugin},
    .run = run,
};
