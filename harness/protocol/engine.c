// The parameters of the `engine` player.
#include <stdlib.h>

#include "harness/protocol/client.h"
#include "harness/protocol/players.h"
#include "harness/protocol/protocol.h"
#include "harness/words.h"

enum {
    CMD,
    PROTOCOL,
    DEPTH,
    NODES,
    MS,
    CLOCK,
    INCREMENT,
    OPTIONS,
    DIR,
    FILES,
    MARGIN,
    TIMEOUT,
    STARTUP,
    TRACE
};

enum { CODECUP_CLOCK = 30, UGI_MARGIN_MS = 1000 };

static const Param params[] = {
    [CMD] = {"cmd", PARAM_COMMAND, .required = true,
             .help = "the program and its arguments, run without a shell"},
    [PROTOCOL] = {"protocol", PARAM_CHOICE, .choices = protocol_names,
                  .help = "by default the one that carries the game"},
    [DEPTH] = {"depth", PARAM_INTEGER, NULL, 1, 1000, .help = "plies to search a move"},
    [NODES] = {"nodes", PARAM_INTEGER, NULL, 1, 1e15, .help = "nodes to search a move"},
    [MS] = {"ms", PARAM_INTEGER, NULL, 1, 1e9, .help = "milliseconds a move"},
    [CLOCK] = {"clock", PARAM_REAL, NULL, 0.001, 1e6,
               .help = "seconds for the whole game; 30 by default under codecup"},
    [INCREMENT] = {"increment", PARAM_REAL, NULL, 0, 1e6,
                   .help = "seconds added to the clock after each move"},
    [OPTIONS] = {"options", PARAM_PAIRS, .help = "the engine's own options"},
    [DIR] = {"dir", PARAM_FOLDER, ".", .help = "the folder that the program runs in"},
    [FILES] = {"files", PARAM_FILES,
               .help = "other files that it reads; a run resumes only if they are unchanged"},
    [MARGIN] = {"margin", PARAM_INTEGER, NULL, 0, 1e9,
                .help = "milliseconds that it may overrun ms or clock by; 1000 by default, "
                        "and 0 under codecup"},
    [TIMEOUT] = {"timeout", PARAM_REAL, "60", 0.001, 1e6,
                 .help = "seconds that a move may take when there is no ms or clock"},
    [STARTUP] = {"startup", PARAM_REAL, "30", 0.001, 1e6,
                 .help = "seconds that it may take to get ready, off its clock"},
    [TRACE] = {"trace", PARAM_BOOLEAN, "false", .help = "copy the conversation to standard error"},
};

static bool check_command(const char *text, Error *error) {
    char **words = words_split(text, error);
    bool ok = words && ((*words && **words) || error_input(error, "found no program; name one"));
    free(words);
    return ok || error_at(error, "cmd");
}

static bool check_options(const char *text, Error *error) {
    char **words = words_split(text, error);
    bool ok = words;
    for (char **word = words; ok && *word; word++)
        if (**word == '=' || !strchr(*word, '=') || strpbrk(*word, "\r\n"))
            ok = error_input(error, "found \"%.200s\"; write NAME=VALUE, on one line", *word);
    free(words);
    return ok || error_at(error, "options");
}

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    if (values[INCREMENT].set && !values[CLOCK].set)
        return error_input(error, "increment needs a clock; add clock=SECONDS");
    return check_command(values[CMD].text, error) &&
           (!values[OPTIONS].set || check_options(values[OPTIONS].text, error));
}

static bool plays(const Game *game) {
    return protocol_find(game, &(Protocol){0});
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    static const int ugi_only[] = {DEPTH, NODES, MS, INCREMENT, OPTIONS};
    Protocol protocol;
    if (!protocol_choose(game, &spec->values[PROTOCOL], &protocol, error))
        return false;
    for (size_t i = 0; protocol == PROTOCOL_CODECUP && i < COUNT_OF(ugi_only); i++)
        if (spec->values[ugi_only[i]].set)
            return error_input(error,
                               "the codecup protocol cannot send %s; set clock, or give the "
                               "program an argument in cmd",
                               params[ugi_only[i]].name);
    return true;
}

static bool speaks_codecup(const Game *game) {
    Protocol protocol;
    return protocol_find(game, &protocol) && protocol == PROTOCOL_CODECUP;
}

bool player_check_openings(const Game *game, const Spec *spec, Error *error) {
    return spec->schema != &engine_strategy.schema || !speaks_codecup(game) ||
           error_input(error, "the codecup protocol cannot send an opening to an engine; leave "
                              "the openings out, since the deals vary the games already");
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    Client *client = allocate(1, sizeof *client, error);
    if (!client)
        return NULL;
    const ParamValue *values = spec->values;
    bool codecup = speaks_codecup(game);
    client->base.ops = &client_ops;
    client->game = game;
    client->dialect = codecup ? &codecup_dialect : &ugi_dialect;
    client->limits = (Limits){
        .depth = (int)values[DEPTH].integer,
        .nodes = (uint64_t)values[NODES].integer,
        .move_ms = (double)values[MS].integer,
        .clock_ms = 1000 * (codecup && !values[CLOCK].set ? CODECUP_CLOCK : values[CLOCK].real),
        .increment_ms = 1000 * values[INCREMENT].real,
    };
    client->margin =
        (double)(codecup || values[MARGIN].set ? values[MARGIN].integer : UGI_MARGIN_MS) / 1000;
    client->timeout = values[TIMEOUT].real;
    client->startup = values[STARTUP].real;
    client->process.trace = values[TRACE].integer;
    client->command = words_split(values[CMD].text, error);
    client->options = words_split(values[OPTIONS].set ? values[OPTIONS].text : "", error);
    client->folder = duplicate(values[DIR].text, error);
    if (client->command && client->options && client->folder)
        return &client->base;
    player_close(&client->base);
    return NULL;
}

const Strategy engine_strategy = {
    .schema = {"engine", "an outside program", params, COUNT_OF(params), complete},
    .plays = plays,
    .check = check,
    .create = create,
};
