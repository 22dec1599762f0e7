#include <unistd.h>

#include "engine/base/worker_pool.h"
#include "harness/cli/flags.h"
#include "harness/engines/protocols.h"
#include "harness/serve/server.h"

static const Flag flag_protocol = {{"protocol", PARAM_CHOICE, .choices = protocol_names,
                                    .help = "by default the one that carries the game"},
                                   "NAME"};
static const Flag flag_clock = {
    {"clock", PARAM_REAL, NULL, 0.001, 1e6,
     .help = "time for a whole codecup game, in place of the player's own limits"},
    "SECONDS"};

static const Server *const servers[] = {&ugi_server, &codecup_server, &gtp_server};

static bool run(Call *call, Error *error) {
    Service service = {.games = &call->plugins->games,
                       .players = &call->plugins->strategies,
                       .game = call->arguments[0],
                       .player = call->arguments[1],
                       .clock_seconds = call_value(call, &flag_clock)->real,
                       .input = STDIN_FILENO,
                       .output = stdout,
                       .log = stderr};
    worker_pool_widen_main_stack();
    Game *game = call_open_game(call, NULL, error);
    const Protocol *protocol =
        game ? protocol_choose(game, call_value(call, &flag_protocol), error) : NULL;
    game_close(game);
    if (!protocol || !call_seed(call, &service.seed, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        if (strcmp(servers[i]->protocol, protocol->name) == 0)
            return serve(servers[i], &service, error);
    return error_input(error, "winrate cannot be an engine under %s", protocol->name);
}

const Command engine_command = {
    .name = "engine",
    .usage = "GAME PLAYER",
    .summary = "Be an engine on standard input and output",
    .details = "Serves a built-in player to another harness, or to another build of winrate. "
               "Under UGI, limits given with `go` replace the player's own, and the options Game "
               "and Seed replace GAME and --seed. Under GTP, boardsize, the clock and "
               "set_random_seed do likewise. Under CodeCup it "
               "plays one game.",
    .examples =
        (const char *const[]){"winrate engine isola:size=7 alphabeta",
                              "winrate engine othello alphabeta --protocol gtp",
                              "winrate engine box mcts --protocol codecup --clock 25", NULL},
    .flags = {&flag_protocol, &flag_clock, &flag_seed, &flag_plugin},
    .run = run,
};
