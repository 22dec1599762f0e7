#include <stdlib.h>

#include "harness/cli/plugin_flag.h"
#include "harness/cli/results.h"
#include "harness/config/experiment.h"
#include "harness/config/keys.h"

static const Flag flag_sprt = {
    {"sprt", PARAM_TEXT,
     .help =
         "play until the first player is shown to be nearer ELO1 stronger (pass) or ELO0 (fail)"},
    "ELO0,ELO1"};
static const Flag flag_model = {{"sprt-model", PARAM_CHOICE, "logistic",
                                 .choices = sprt_model_choices, .help = "the SPRT's kind of Elo"},
                                "M"};
static const Flag flag_alpha = {
    {"sprt-alpha", PARAM_REAL, "0.05", 1e-9, 0.499, .help = "the chance of a false pass"}, "P"};
static const Flag flag_beta = {
    {"sprt-beta", PARAM_REAL, "0.05", 1e-9, 0.499, .help = "the chance of a false fail"}, "P"};

static bool read_bounds(const char *text, Sprt *sprt, Error *error) {
    static const Param bound = {"elo", PARAM_REAL, NULL, -1e6, 1e6};
    char *copy = duplicate(text, error), *rest = copy;
    if (!copy)
        return false;
    ParamValue low = {0}, high = {0};
    bool ok = param_parse(&bound, strsep(&rest, ","), &low, error) && rest &&
              param_parse(&bound, rest, &high, error);
    free(copy);
    sprt->elo0 = low.real;
    sprt->elo1 = high.real;
    return ok ||
           error_input(error, "--sprt: found \"%.40s\"; allowed: two numbers, such as 0,20", text);
}

static bool read_sprt(const Call *call, Sprt *sprt, Error *error) {
    const ParamValue *model = call_value(call, &flag_model), *alpha = call_value(call, &flag_alpha),
                     *beta = call_value(call, &flag_beta), *bounds = call_value(call, &flag_sprt);
    *sprt = (Sprt){.alpha = alpha->real, .beta = beta->real, .model = (SprtModel)model->integer};
    if (bounds->given)
        return read_bounds(bounds->text, sprt, error);
    return !(model->given || alpha->given || beta->given) ||
           error_input(
               error,
               "--sprt-model, --sprt-alpha and --sprt-beta need bounds; add --sprt ELO0,ELO1");
}

static bool run(Call *call, Error *error) {
    Sprt sprt;
    MatchRequest request = {
        .game = call->arguments[0],
        .players = call->arguments + 1,
        .player_count = call->argument_count - 1,
        .fixed_seats = call_value(call, &flag_seats)->integer == SEATS_FIXED,
        .opening_plies = (int)call_value(call, &flag_opening_plies)->integer,
        .openings_file = call_value(call, &flag_openings)->text,
        .shuffled = call_value(call, &flag_order)->integer == ORDER_SHUFFLED,
        .sprt = call_value(call, &flag_sprt)->given ? &sprt : NULL,
    };
    if (request.shuffled && !request.openings_file)
        return error_input(error, "--openings-order has nothing to shuffle; add --openings FILE");
    Overrides overrides;
    g_autoptr(Plan) plan = read_sprt(call, &sprt, error) && call_overrides(call, &overrides, error)
                               ? plan_from_match(&request, call->plugins, &overrides, error)
                               : NULL;
    return plan && results_play(call, plan, error);
}

const Command match_command = {
    .name = "match",
    .usage = "GAME PLAYER PLAYER...",
    .min_arguments = 3,
    .max_arguments = 1 + MAX_PLAYERS,
    .summary = "Play one match, with no config file",
    .details = "GAME and each PLAYER are specs, NAME:KEY=VALUE,...; `winrate list` shows them all. "
               "Scores and tests speak of the first player named.",
    .examples =
        (const char *const[]){
            "winrate match isola:size=8x6 mobility:depth=3 random --games 1000",
            "winrate match isola mobility:depth=3 mobility:depth=1 --opening-plies 2 --sprt 0,20",
            "winrate match dujoku:players=3 mcts:playouts=100 random random --games 60", NULL},
    .flags = {&flag_games,        &flag_seed,    &flag_seats,  &flag_opening_plies, &flag_openings,
              &flag_order,        &flag_sprt,    &flag_model,  &flag_alpha,         &flag_beta,
              &flag_precision,    &flag_threads, &flag_db,     &flag_format_report, &flag_junit,
              &flag_dry_run,      &flag_fresh,   &flag_resume, &flag_reuse,         &flag_shard,
              &flag_record_moves, &flag_logs,    &flag_pin,    &flag_quiet,         &flag_plugin},
    .run = run,
};
