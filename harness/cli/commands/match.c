#include "harness/cli/results.h"

static bool run(Call *call, Error *error) {
    if (call_value(call, &flag_order)->integer == ORDER_SHUFFLED &&
        !call_value(call, &flag_openings)->given)
        return error_input(error, "--openings-order has nothing to shuffle; add --openings FILE");
    g_autoptr(cJSON) config = config_new("match");
    config_add_match(config, call->arguments[0], call->arguments + 1, call->argument_count - 1);
    g_autoptr(Plan) plan = call_plan(call, config, error);
    return plan && results_play(call, plan, error);
}

const Command match_command = {
    .name = "match",
    .usage = "GAME PLAYER PLAYER...",
    .summary = "Play one match, with no config file",
    .details = "GAME and each PLAYER are specs, NAME:KEY=VALUE,...; `winrate list` shows them all. "
               "Scores and tests speak of the first player named.",
    .examples =
        (const char *const[]){
            "winrate match isola:size=8x6 mobility:depth=3 random --games 1000",
            "winrate match isola mobility:depth=3 mobility:depth=1 --opening-plies 2 --sprt 0,20",
            "winrate match dujoku:players=3 mcts:playouts=100 random random --games 60", NULL},
    .flags = {&flag_games,        &flag_seed,          &flag_seats,     &flag_opening_plies,
              &flag_openings,     &flag_order,         &flag_sprt,      &flag_sprt_model,
              &flag_sprt_alpha,   &flag_sprt_beta,     &flag_precision, &flag_threads,
              &flag_db,           &flag_format_report, &flag_junit,     &flag_dry_run,
              &flag_fresh,        &flag_resume,        &flag_reuse,     &flag_shard,
              &flag_record_moves, &flag_logs,          &flag_pin,       &flag_quiet,
              &flag_plugin},
    .run = run,
};
