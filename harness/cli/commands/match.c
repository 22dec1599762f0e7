#include "harness/cli/results.h"

static const Flag flag_kind = {{"kind"}, "K", NULL, KEY_TOURNAMENT};
static const Flag flag_check_games = {{"check-games"}, "N", NULL, KEY_RACE_CHECK_GAMES};

static bool play(Call *call, cJSON *config, Error *error) {
    if (call_value(call, &flag_order)->integer == ORDER_SHUFFLED &&
        !call_value(call, &flag_openings)->given)
        return error_input(error, "--openings-order has nothing to shuffle; add --openings FILE");
    g_autoptr(Plan) plan = call_plan(call, config, error);
    return plan && results_play(call, plan, error);
}

static bool run_match(Call *call, Error *error) {
    g_autoptr(cJSON) config = config_new("match");
    config_add_match(config, call->arguments[0], call->arguments + 1, call->argument_count - 1);
    return play(call, config, error);
}

static bool run_tournament(Call *call, Error *error) {
    g_autoptr(cJSON) config = config_new("tournament");
    key_add(config, KEY_GAME, cJSON_CreateString(call->arguments[0]));
    key_add(config, KEY_ROSTER,
            cJSON_CreateStringArray(call->arguments + 1, call->argument_count - 1));
    if (!call_value(call, &flag_kind)->given)
        key_add(config, KEY_TOURNAMENT, cJSON_CreateString("round-robin"));
    return play(call, config, error);
}

#define MATCH_FLAGS                                                                         \
    &flag_games, &flag_seed, &flag_seats, &flag_opening_plies, &flag_openings, &flag_order, \
        &flag_sprt, &flag_sprt_model, &flag_sprt_alpha, &flag_sprt_beta, &flag_precision,   \
        &flag_max_forfeits, &flag_threads, &flag_db, &flag_format_report, &flag_table,      \
        &flag_junit, &flag_dry_run, &flag_fresh, &flag_resume, &flag_reuse, &flag_shard,    \
        &flag_record_moves, &flag_logs, &flag_pin, &flag_quiet, &flag_plugin

const Command match_command = {
    .name = "match",
    .usage = "GAME PLAYER PLAYER...",
    .summary = "Play one match, with no config file",
    .details = "GAME and each PLAYER are specs, NAME:KEY=VALUE,...; `winrate list` shows them all. "
               "LABEL=SPEC names a player. Scores and tests speak of the first player named.",
    .examples =
        (const char *const[]){
            "winrate match isola:size=8x6 mobility:depth=3 random --games 1000",
            "winrate match isola mobility:depth=3 mobility:depth=1 --opening-plies 2 --sprt 0,20",
            "winrate match dujoku:players=3 mcts:playouts=100 random random --games 60", NULL},
    .flags = {MATCH_FLAGS},
    .run = run_match,
};

const Command tournament_command = {
    .name = "tournament",
    .usage = "GAME PLAYER PLAYER...",
    .summary = "Play a tournament and rate its players, with no config file",
    .details = "GAME and each PLAYER are specs, NAME:KEY=VALUE,..., and LABEL=SPEC gives a player "
               "a short name. It is a round-robin unless --kind says otherwise.",
    .examples =
        (const char *const[]){
            "winrate tournament isola mobility:depth=1 mobility:depth=2 random",
            "winrate tournament isola new=mobility:opp=2 old=mobility random --kind gauntlet",
            "winrate tournament isola mobility:own=1 mobility:own=2 mobility:own=3 --kind race "
            "--budget 2000",
            NULL},
    .flags = {&flag_kind, &flag_budget, &flag_check_games, MATCH_FLAGS},
    .run = run_tournament,
};
