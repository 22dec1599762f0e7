// The parameters of the `engine` player.
#include <stdlib.h>

#include "harness/engines/client.h"
#include "harness/engines/players.h"
#include "harness/engines/protocol.h"
#include "harness/engines/referee_game.h"
#include "harness/engines/ugi_game.h"
#include "harness/process/git.h"
#include "harness/support/program.h"
#include "harness/support/words.h"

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
    TRACE,
    WRITES,
    ENV,
    RESTART,
    GRACE,
    MEMORY,
    GIT,
    BUILD,
};

enum { CODECUP_CLOCK = 30, UGI_MARGIN_MS = 1000 };
static const double ugi_grace = 5, codecup_grace = 0.3;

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
    [WRITES] = {"writes", PARAM_COMMAND, .allowed = "a list of files",
                .help = "files in cmd or options that it writes itself, so that they may change"},
    [MEMORY] = {"memory", PARAM_INTEGER, NULL, 1, 1e9,
                .help = "MiB that it may hold, with its children; going over is a forfeit"},
    [ENV] = {"env", PARAM_PAIRS, .help = "environment variables to set for it"},
    [RESTART] = {"restart", PARAM_BOOLEAN,
                 .help = "start a new process for each game, as codecup always does"},
    [GRACE] =
        {"grace", PARAM_REAL, NULL, 0, 1e6,
         .help =
             "seconds that it may take to leave after quit; 5 by default, and 0.3 under codecup"},
    [GIT] = {"git", PARAM_TEXT,
             .help = "play this commit of the repository at dir, or each one of OLD..NEW"},
    [BUILD] = {"build", PARAM_COMMAND, .allowed = "a shell command",
               .help = "the shell command that builds that commit, once"},
};

static char **split_or_empty(const ParamValue *value, Error *error) {
    return words_split(value->set ? value->text : "", error);
}

static bool check_pairs(const Spec *spec, int index, Error *error) {
    char **words = split_or_empty(&spec->values[index], error);
    bool ok = words;
    for (char **word = words; ok && *word; word++)
        if (**word == '=' || !strchr(*word, '=') || strpbrk(*word, "\r\n"))
            ok = error_input(error, "found \"%.200s\"; write NAME=VALUE, on one line", *word);
    free(words);
    return ok || error_at(error, "%s", params[index].name);
}

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    if (values[INCREMENT].set && !values[CLOCK].set)
        return error_input(error, "increment needs a clock; add clock=SECONDS");
    if (values[BUILD].set && !values[GIT].set)
        return error_input(error, "build needs a commit; add git=HEAD, or name another");
    return program_check_command(values[CMD].text, error) && check_pairs(spec, OPTIONS, error) &&
           check_pairs(spec, ENV, error);
}

static bool plays(const Game *game) {
    return game->type == &referee_game_type || protocol_find(game, &(Protocol){0});
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    static const int ugi_only[] = {DEPTH, NODES, MS, INCREMENT, OPTIONS};
    Protocol protocol;
    if (game->type == &referee_game_type)
        return referee_game_check_engine(spec, error);
    if (!protocol_choose(game, &spec->values[PROTOCOL], &protocol, error))
        return false;
    for (size_t i = 0; protocol == PROTOCOL_CODECUP && i < COUNT_OF(ugi_only); i++)
        if (spec->values[ugi_only[i]].set)
            return error_input(error,
                               "the codecup protocol cannot send %s; set clock, or give the "
                               "program an argument in cmd",
                               params[ugi_only[i]].name);
    const ParamValue *values = spec->values;
    int limits = values[DEPTH].set + values[NODES].set + values[MS].set + values[CLOCK].set;
    return game->type != &ugi_game_type || limits == 1 ||
           error_input(error,
                       "the game ugi needs one search limit for each engine, and found %d; "
                       "set one of depth, nodes, ms and clock",
                       limits);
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

// Its options are NULL after an error.
static ClientSettings read_settings(const Game *game, const ParamValue *values, Error *error) {
    bool codecup = speaks_codecup(game);
    double margin_ms =
        (double)(codecup || values[MARGIN].set ? values[MARGIN].integer : UGI_MARGIN_MS);
    return (ClientSettings){
        .options = split_or_empty(&values[OPTIONS], error),
        .depth = (int)values[DEPTH].integer,
        .nodes = (uint64_t)values[NODES].integer,
        .time = {.move = (double)values[MS].integer / 1000,
                 .game = codecup && !values[CLOCK].set ? CODECUP_CLOCK : values[CLOCK].real,
                 .increment = values[INCREMENT].real,
                 .margin = margin_ms / 1000},
    };
}

static char *format_without_settings(const Spec *spec, Error *error) {
    static const int settings[] = {OPTIONS, DEPTH, NODES, MS, CLOCK, INCREMENT, MARGIN};
    Spec rest = *spec;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        rest.values[settings[i]].set = false;
    return spec_format(&rest, SPEC_FULL, error);
}

static bool have_same_names(char *const *a, char *const *b) {
    for (; *a && *b; a++, b++)
        if (strncmp(*a, *b, strcspn(*a, "=") + 1) != 0)
            return false;
    return !*a && !*b;
}

bool client_reconfigure(Client *client, const char *text) {
    Error unused; // the caller opens a new player instead, and hears of it then
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, text, &unused))
        return false;
    bool ok = spec.schema == &engine_strategy.schema && check(client->game, &spec, &unused);
    char *fixed = ok ? format_without_settings(&spec, &unused) : NULL;
    ClientSettings settings =
        ok ? read_settings(client->game, spec.values, &unused) : (ClientSettings){0};
    ok = fixed && settings.options && strcmp(fixed, client->fixed) == 0 &&
         have_same_names(settings.options, client->settings.options);
    free(ok ? client->settings.options : settings.options);
    if (ok)
        client->settings = settings;
    client->has_new_options |= ok;
    free(fixed);
    spec_destroy(&spec);
    return ok;
}

char *engine_folder(const Spec *spec, const char *name, Error *error) {
    const ParamValue *values = spec->values;
    Commit commit;
    if (!values[GIT].set)
        return duplicate(values[DIR].text, error);
    return git_find(values[DIR].text, values[GIT].text, &commit, error)
               ? git_build(&commit, values[BUILD].text, name, error)
               : NULL;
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
    client->launch =
        (Launch){engine_folder(spec, NULL, error), words_split(values[CMD].text, error),
                 split_or_empty(&values[ENV], error), (uint64_t)values[MEMORY].integer << 20};
    client->settings = read_settings(game, values, error);
    client->fixed = format_without_settings(spec, error);
    client->restarts = codecup || values[RESTART].integer;
    client->timeout = values[TIMEOUT].real;
    client->startup = values[STARTUP].real;
    client->grace = values[GRACE].set ? values[GRACE].real : codecup ? codecup_grace : ugi_grace;
    client->process.trace = values[TRACE].integer;
    if (client->launch.folder && client->launch.command && client->launch.environment &&
        client->settings.options && client->fixed)
        return &client->base;
    player_close(&client->base);
    return NULL;
}

const Strategy engine_strategy = {
    .schema = {"engine", "an outside program", params, COUNT_OF(params), complete},
    .plays = plays,
    .needs_no_rules = true,
    .check = check,
    .create = create,
};
