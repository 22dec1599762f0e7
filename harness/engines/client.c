#include "harness/engines/client.h"

#include <math.h>

static const double hurried_grace = 0.2, guessing_seconds = 1;
// Engines are told whole milliseconds, so less than one is no overrun.
static const double resolution = 0.001;

GameClock game_clock_start(const TimeControl *control) {
    return (GameClock){*control, control->game, control->margin};
}

static double move_limit(const GameClock *clock) {
    return clock->control.move > 0 ? clock->control.move : INFINITY;
}

static double game_limit(const GameClock *clock) {
    return clock->control.game > 0 ? clock->left : INFINITY;
}

double game_clock_allowance(const GameClock *clock) {
    return fmin(move_limit(clock) + clock->control.margin, game_limit(clock) + clock->margin_left);
}

void game_clock_charge(GameClock *clock, double seconds) {
    clock->moves++;
    clock->spent += seconds;
    clock->slowest = fmax(clock->slowest, seconds);
    clock->overruns += seconds > fmin(move_limit(clock), game_limit(clock)) + resolution;
    // The margin pays for an overrun, so that the next increment arrives whole.
    clock->margin_left -= fmax(0, seconds - game_limit(clock));
    clock->left = fmax(0, clock->left - seconds) + clock->control.increment;
}

// The usual reason for silence.
static void add_hint(const Client *client, Error *error) {
    const Process *process = &client->process;
    if (error->kind != ERROR_INPUT || process->fault != TERMINATION_TIMEOUT)
        return;
    if (process->output.first < process->output.last)
        error_append(error, "; an answer must end with a line break");
    else if (!client->moves_made)
        error_append(error,
                     "; if it did print an answer, it must flush its output after each line");
}

bool client_cannot_start(Client *client, Error *error) {
    add_hint(client, error);
    process_stop(&client->process, 0);
    if (error->kind == ERROR_INTERRUPTED)
        return false;
    error->kind = ERROR_BROKEN;
    error_at(error, "cannot start the engine \"%.200s\" in %.200s", *client->launch.command,
             client->launch.folder);
    process_explain(&client->process, error);
    return false;
}

bool client_is_baffled(Client *client, const char *line, Error *error) {
    static const char complaint[] = "(unknown|unrecogni.ed|invalid) command\\W*(ugi|protocol_v|$)";
    if (!client->is_greeting ||
        !g_regex_match_simple(complaint, line, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    return !process_fault(&client->process, TERMINATION_CRASH, error,
                          "it does not speak %s, and answers \"%.80s\"", client->protocol->name,
                          line);
}

// Greets a program that has failed its greeting in each protocol, and advises by the first answer.
static void guess_protocol(Client *client, Error *error) {
    Process *process = &client->process;
    Termination fault = process->fault;
    Error unused;
    const char *name = NULL;
    process_allow(process, guessing_seconds);
    process_send(process, &unused, "ugi\nuci\nprotocol_version\n");
    for (char *line; !name && (line = process_receive(process, &unused));)
        name = strcmp(line, "ugiok") == 0                               ? "ugi"
               : strcmp(line, "uciok") == 0                             ? "uci"
               : strcmp(line, "= 2") == 0 || line_skip_word(&line, "?") ? "gtp"
                                                                        : NULL;
    process->fault = fault;
    if (!name || strcmp(name, client->protocol->name) == 0)
        return;
    bool can_switch = game_has_rules(client->game) && client->game->type->protocol;
    process_fault(process, TERMINATION_CRASH, error, "it seems to speak %s, not %s; ", name,
                  client->protocol->name);
    if (strcmp(name, "uci") == 0)
        error_append(error, "test chess engines with fastchess");
    else
        error_append(error, "%s%s, or make it speak %s",
                     can_switch ? "set protocol=" : "play it in the game ", name,
                     client->protocol->name);
}

static bool announce(Client *client, bool is_new, Error *error) {
    process_allow(&client->process, client->startup);
    return client->protocol->announce(client, is_new, error);
}

// Starts the program, unless it can reuse the one that runs, and readies it for a game.
static bool get_ready(Client *client, Error *error) {
    Process *process = &client->process;
    if (process->supervisor && client->protocol->greet) {
        process_discard(process, false);
        if (announce(client, false, error))
            return true;
        if (error->kind != ERROR_INPUT)
            return false;
        process_stop(process, 0); // it broke down between two games, and so has lost neither
    }
    client->cpu_before = 0;
    if (!process_start(process, &client->launch, error))
        return client_cannot_start(client, error);
    if (!client->protocol->greet)
        return true;
    process_allow(process, client->startup);
    client->is_greeting = true;
    bool greeted = client->protocol->greet(client, error);
    client->is_greeting = false;
    if (greeted && announce(client, true, error))
        return true;
    if (error->kind == ERROR_INPUT && (process->fault == TERMINATION_MEMORY ||
                                       (greeted && process->fault == TERMINATION_TIMEOUT)))
        return false; // a forfeit
    if (!greeted && error->kind == ERROR_INPUT && !process->output.ended)
        guess_protocol(client, error);
    return client_cannot_start(client, error);
}

GameClock client_clock(const Client *client, int seat) {
    return client->clocks ? client->clocks[seat] : game_clock_start(&client->settings.time);
}

void client_begin_search(Client *client) {
    GameClock clock = client_clock(client, client->seat);
    double seconds = game_clock_allowance(&clock);
    client->is_searching = true;
    client->info = (SearchInfo){0};
    g_string_truncate(client->line, 0);
    process_allow(&client->process, isinf(seconds) ? client->timeout : seconds);
}

bool client_end_search(Client *client, Error *error) {
    client->is_searching = false;
    client->seconds = client->process.spent;
    client->moves_made++;
    return process_check_memory(&client->process, error);
}

// Returns whether it left in time, or was given no time to.
static bool say_farewell(Client *client) {
    Process *process = &client->process;
    if (!process->supervisor)
        return true;
    Error unused;
    bool is_hurried = !client->interrupted || atomic_load(client->interrupted);
    process->stop = is_hurried ? NULL : client->interrupted;
    process_allow(process, 0);
    process_send(process, &unused, "%s\n",
                 client->is_searching ? client->protocol->farewell_in_search
                                      : client->protocol->farewell);
    return process_stop(process, is_hurried ? fmin(hurried_grace, client->grace) : client->grace) ||
           is_hurried || client->grace == 0 || atomic_load(client->interrupted);
}

Termination client_dismiss(Client *client, Error *error) {
    Termination fault = client->process.fault;
    add_hint(client, error);
    if (error->kind == ERROR_INTERRUPTED) // as when an SPRT decides: it has done nothing wrong
        say_farewell(client);
    process_stop(&client->process, 0);
    if (error->kind == ERROR_INPUT)
        process_explain(&client->process, error);
    client->is_searching = false;
    return client->process.fault = fault == TERMINATION_NORMAL ? TERMINATION_CRASH : fault;
}

bool client_restart(Client *client, Error *error) {
    process_stop(&client->process, 0);
    return get_ready(client, error);
}

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    Client *client = (Client *)player;
    client->process.stop = stop;
    client->seat = seat;
    client->seed = seed;
    client->moves_made = 0;
    client->failed = !get_ready(client, error);
    if (!client->failed)
        return true;
    client_dismiss(client, error);
    client->failure = *error;
    return error->kind == ERROR_INPUT; // a forfeit, once it is the engine's turn
}

// Its line counts as far as it is legal.
static void report(const Client *client, const Turn *turn, SearchInfo *info) {
    Line *line = info->line;
    *info = client->info;
    info->line = line;
    State state;
    game_copy(client->game, &state, turn->state);
    if (line)
        game_play_text(client->game, &state, client->line->str, line, &(Error){0});
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    Client *client = (Client *)player;
    Process *process = &client->process;
    if (client->failed) {
        *error = client->failure;
        return process->fault;
    }
    process->stop = turn->stop;
    const char *text = client->protocol->ask(client, turn, error);
    if (text && client_end_search(client, error)) {
        if (client->has_resigned) {
            error_input(error, "the engine resigns");
            return TERMINATION_RESIGNED;
        }
        if (turn->info)
            report(client, turn, turn->info);
        if (game_parse_move(client->game, turn->state, text, move, error))
            return TERMINATION_NORMAL;
        process->fault = TERMINATION_ILLEGAL;
    }
    return client_dismiss(client, error);
}

static void end(Player *player) {
    Client *client = (Client *)player;
    Process *process = &client->process;
    if (client->restarts) {
        process_usage(process); // its memory can be read only while it runs
        say_farewell(client);
    }
    if (process->transcript.out)
        process_drain_log(process);
    Usage usage = process_usage(process);
    client->usage = (Usage){fmax(0, usage.cpu_seconds - client->cpu_before), usage.memory};
    client->cpu_before += client->usage.cpu_seconds;
}

static void destroy(Player *player) {
    Client *client = (Client *)player;
    if (!say_farewell(client))
        fprintf(stderr,
                "winrate: the engine \"%s\" had not left %g s after %s, and was killed; raise its "
                "grace if it needs longer\n",
                *client->launch.command, client->grace, client->protocol->farewell);
    if (client->protocol->clear)
        client->protocol->clear(client);
    g_free((void *)client->launch.command);
    g_free((void *)client->launch.environment);
    g_free((void *)client->launch.folder);
    g_free(client->settings.options);
    g_free(client->fixed);
    g_string_free(client->line, TRUE);
    g_free(client);
}

const PlayerOps client_ops = {.begin = begin, .choose = choose, .end = end, .destroy = destroy};
