#include <unistd.h>

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/engines/protocol.h"
#include "harness/serve/server.h"

static const Flag flag_protocol = {{"protocol", PARAM_CHOICE, .choices = protocol_names,
                                    .help = "by default the one that carries the game"},
                                   "NAME"};
static const Flag flag_clock = {
    {"clock", PARAM_REAL, NULL, 0.001, 1e6,
     .help = "time for a whole codecup game, in place of the player's own limits"},
    "SECONDS"};

static bool run(Call *call, Error *error) {
    const ParamValue *clock = call_value(call, &flag_clock);
    Service service = {.games = &call->plugins->games,
                       .players = &call->plugins->strategies,
                       .game = call->arguments[0],
                       .player = call->arguments[1],
                       .clock_seconds = clock->real,
                       .input = STDIN_FILENO,
                       .output = stdout,
                       .log = stderr};
    Game *game = call_open_game(call, NULL, error);
    Protocol protocol;
    bool ok = game && protocol_choose(game, call_value(call, &flag_protocol), &protocol, error) &&
              call_seed(call, &service.seed, error);
    game_close(game);
    if (!ok)
        return false;
    if (protocol == PROTOCOL_CODECUP)
        return serve_codecup(&service, error);
    if (clock->given)
        return error_input(error, "--clock is for codecup; under ugi, `go` brings the clock");
    return serve_ugi(&service, error);
}

const Command engine_command = {
    .name = "engine",
    .usage = "GAME PLAYER",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Be an engine on standard input and output",
    .details = "Serves a built-in player to another referee, or to another build of winrate. "
               "Under UGI, limits given with `go` replace the player's own, and the options Game "
               "and Seed replace GAME and --seed. Under CodeCup it plays one game.",
    .examples =
        (const char *const[]){"winrate engine isola:size=7 alphabeta",
                              "winrate engine box mcts --protocol codecup --clock 25", NULL},
    .flags = {&flag_protocol, &flag_clock, &flag_seed, &flag_plugin},
    .run = run,
};
