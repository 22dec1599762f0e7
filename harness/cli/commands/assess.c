#include <limits.h>

#include "harness/assess/assessment.h"
#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/support/interrupt.h"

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

static bool print(const Call *call, const Ledger *ledger, Error *error) {
    Assessment assessment;
    if (!assessment_measure(&assessment, ledger, error))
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
    AssessRequest request = {.plugins = call->plugins,
                             .games = call->arguments,
                             .game_count = call->argument_count,
                             .thinker = call_value(call, &flag_player)->text,
                             .doublings = (int)call_value(call, &flag_doublings)->integer,
                             .opening_plies = (int)call_value(call, &flag_opening_plies)->integer};
    g_autoptr(Plan) plan =
        call_overrides(call, &request.overrides, error) ? assess_plan(&request, error) : NULL;
    RunOptions options = call_run_options(call);
    g_autoptr(Store) store = plan && runner_check(plan, &options, error)
                                 ? call_open_store(call, STORE_CREATE, error)
                                 : NULL;
    g_autoptr(Ledger) ledger =
        store ? runner_play(store, plan, &options, &(int64_t){0}, error) : NULL;
    interrupt_release();
    return ledger && print(call, ledger, error);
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
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    g_autoptr(Ledger) ledger =
        store ? ledger_read(store, stored->integer, call->plugins, error) : NULL;
    return ledger && print(call, ledger, error);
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
