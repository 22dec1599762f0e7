// The referee: it keeps an engine's clock, checks its moves and words its forfeits.
#include "harness/protocol/client.h"

#include <math.h>
#include <stdlib.h>

#include "engine/base/clock.h"

static const double farewell_seconds = 0.3;

bool client_cannot_start(Client *client, Error *error) {
    process_stop(&client->process, 0);
    if (error->kind == ERROR_INTERRUPTED)
        return false;
    error->kind = ERROR_BROKEN;
    error_at(error, "cannot start the engine \"%.200s\" in %.200s", *client->command,
             client->folder);
    log_explain(&client->process.log, error);
    return false;
}

bool client_start(Client *client, Error *error) {
    if (!process_start(&client->process, client->folder, client->command, error))
        return client_cannot_start(client, error);
    process_allow(&client->process, client->startup);
    return true;
}

void client_allow_move(Client *client) {
    double ms = client->limits.move_ms > 0 ? client->limits.move_ms : INFINITY;
    if (client->limits.clock_ms > 0)
        ms = fmin(ms, client->clock_left_ms);
    process_allow(&client->process, isinf(ms) ? client->timeout : ms / 1000 + client->margin);
}

// The next game starts a new process.
static void dismiss(Client *client, Error *error) {
    process_stop(&client->process, 0);
    if (error->kind == ERROR_INPUT)
        log_explain(&client->process.log, error);
}

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat;
    Client *client = (Client *)player;
    client->process.stop = stop;
    client->moves_made = 0;
    client->clock_left_ms = client->limits.clock_ms;
    client->failed = !client->dialect->begin(client, seed, error);
    if (!client->failed)
        return true;
    dismiss(client, error);
    client->failure = *error;
    return error->kind == ERROR_INPUT; // a forfeit, once it is the engine's turn
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    Client *client = (Client *)player;
    Process *process = &client->process;
    if (client->failed) {
        *error = client->failure;
        return process->fault;
    }
    process->stop = turn->stop;
    process->fault = TERMINATION_CRASH;
    const char *text = client->dialect->ask(client, turn, error);
    if (text) {
        client->moves_made++;
        client->clock_left_ms +=
            client->limits.increment_ms - (clock_seconds() - process->allowed_from) * 1000;
        if (game_parse_move(client->game, turn->state, text, move, error))
            return TERMINATION_NORMAL;
        process->fault = TERMINATION_ILLEGAL;
    }
    dismiss(client, error);
    return process->fault;
}

static void say_farewell(Client *client) {
    Process *process = &client->process;
    Error unused;
    process->stop = NULL;
    process_allow(process, 0);
    if (process->supervisor)
        process_send(process, &unused, "%s\n", client->dialect->farewell);
    process_stop(process, farewell_seconds);
}

static void end(Player *player) {
    Client *client = (Client *)player;
    if (!client->dialect->reuses_process)
        say_farewell(client);
}

static void destroy(Player *player) {
    Client *client = (Client *)player;
    say_farewell(client);
    free(client->command);
    free(client->options);
    free(client->folder);
    free(client);
}

const PlayerOps client_ops = {.begin = begin, .choose = choose, .end = end, .destroy = destroy};
