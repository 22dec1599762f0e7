#include "harness/engines/players.h"

#include "harness/engines/games.h"
#include "harness/engines/protocols.h"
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
    FOLDER,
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

static const Param params[] = {
    [CMD] = {"cmd", PARAM_COMMAND, .required = true,
             .help = "the program and its arguments, run without a shell"},
    [PROTOCOL] = {"protocol", PARAM_CHOICE, .choices = protocol_names,
                  .help = "by default the one that carries the game; " PROTOCOL_DEFAULTS},
    [DEPTH] = {"depth", PARAM_INTEGER, NULL, 1, 1000, .help = "plies to search a move"},
    [NODES] = {"nodes", PARAM_INTEGER, NULL, 1, 1e15, .help = "nodes to search a move"},
    [MS] = {"ms", PARAM_INTEGER, NULL, 1, 1e9, .help = "milliseconds a move"},
    [CLOCK] = {"clock", PARAM_REAL, NULL, 0.001, 1e6, .help = "seconds for the whole game"},
    [INCREMENT] = {"increment", PARAM_REAL, NULL, 0, 1e6,
                   .help = "seconds added to the clock after each move"},
    [OPTIONS] = {"options", PARAM_PAIRS, .help = "the engine's own options"},
    [FOLDER] = {"dir", PARAM_FOLDER, ".", .help = "the folder that the program runs in"},
    [FILES] = {"files", PARAM_FILES,
               .help = "files or folders that count as part of it, seen to be read or not"},
    [MARGIN] = {"margin", PARAM_INTEGER, NULL, 0, 1e9,
                .help = "milliseconds that it may overrun ms or clock by"},
    [TIMEOUT] = {"timeout", PARAM_REAL, "60", 0.001, 1e6,
                 .help = "seconds that a move may take when there is no ms or clock"},
    [STARTUP] = {"startup", PARAM_REAL, "30", 0.001, 1e6,
                 .help = "seconds that it may take to get ready, off its clock"},
    [TRACE] = {"trace", PARAM_BOOLEAN, "false", .help = "copy the conversation to standard error"},
    [WRITES] = {"writes", PARAM_COMMAND, .allowed = "a list of files",
                .help = "files or folders that may change, although it reads them"},
    [MEMORY] = {"memory", PARAM_INTEGER, NULL, 1, 1e9,
                .help = "MiB that it may hold, with its children; going over is a forfeit"},
    [ENV] = {"env", PARAM_PAIRS, .help = "environment variables to set for it"},
    [RESTART] = {"restart", PARAM_BOOLEAN, .help = "start a new process for each game"},
    [GRACE] = {"grace", PARAM_REAL, NULL, 0, 1e6,
               .help = "seconds that it may take to leave after quit"},
    [GIT] = {"git", PARAM_TEXT,
             .help = "play this commit of the repository at dir, or each one of OLD..NEW"},
    [BUILD] = {"build", PARAM_COMMAND, .allowed = "a shell command",
               .help = "the shell command that builds that commit, once"},
};

static char **split_or_empty(const ParamValue *value, Error *error) {
    return words_split(value->set ? value->text : "", error);
}

static bool check_pairs(const Spec *spec, int index, Error *error) {
    g_autofree char **words = split_or_empty(&spec->values[index], error);
    bool ok = words;
    for (char **word = words; ok && *word; word++)
        if (**word == '=' || !strchr(*word, '=') || strpbrk(*word, "\r\n"))
            ok = error_input(error, "found \"%.200s\"; write NAME=VALUE, on one line", *word);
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
    return game->type == &referee_game_type || protocol_find(game);
}

static bool check_under_referee(const Spec *spec, Error *error) {
    static const int passed_on[] = {CMD, FOLDER, ENV, FILES, WRITES, GIT, BUILD};
    Spec rest = *spec;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        rest.values[passed_on[i]].set = false;
    g_autofree char *text = spec_format(&rest, SPEC_SHORT, error);
    return text && (!strchr(text, ':') ||
                    error_input(error,
                                "only the referee talks to this engine, so %.200s would do "
                                "nothing; give it an argument in cmd, or a variable in env",
                                strchr(text, ':') + 1));
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    if (game->type == &referee_game_type)
        return check_under_referee(spec, error);
    const Protocol *protocol = protocol_choose(game, &spec->values[PROTOCOL], error);
    for (int i = 0; protocol && protocol->unsent[i]; i++)
        if (spec->values[spec_index(spec, protocol->unsent[i])].set)
            return error_input(error,
                               "the %s protocol cannot send %s; set clock, or give the program an "
                               "argument in cmd",
                               protocol->name, protocol->unsent[i]);
    return protocol && (!protocol->check || protocol->check(game, spec, error));
}

bool player_check_openings(const Game *game, const Spec *spec, Error *error) {
    const Protocol *protocol = spec->schema->params == params
                                   ? protocol_choose(game, &spec->values[PROTOCOL], error)
                                   : NULL;
    return !protocol || protocol->takes_openings ||
           error_input(error,
                       "the %s protocol cannot send an opening to an engine; leave the openings "
                       "out, since the deals vary the games already",
                       protocol->name);
}

static ClientSettings read_settings(const Protocol *protocol, const ParamValue *values) {
    return (ClientSettings){
        .options = split_or_empty(&values[OPTIONS], &(Error){0}), // `complete` has split them
        .depth = (int)values[DEPTH].integer,
        .nodes = (uint64_t)values[NODES].integer,
        .time = {(double)values[MS].integer / 1000,
                 values[CLOCK].set ? values[CLOCK].real : protocol->clock, values[INCREMENT].real,
                 values[MARGIN].set ? (double)values[MARGIN].integer / 1000 : protocol->margin},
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

bool engine_reconfigure(Client *client, const char *text) {
    Error unused; // the caller opens a new player instead, and hears of it then
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, text, &unused))
        return false;
    bool ok = spec.schema->params == params && check(client->game, &spec, &unused);
    g_autofree char *fixed = ok ? format_without_settings(&spec, &unused) : NULL;
    ok = g_strcmp0(fixed, client->fixed) == 0;
    ClientSettings settings =
        ok ? read_settings(client->protocol, spec.values) : (ClientSettings){0};
    ok = settings.options && have_same_names(settings.options, client->settings.options);
    g_free(ok ? client->settings.options : settings.options);
    if (ok)
        client->settings = settings;
    client->has_new_settings |= ok;
    spec_destroy(&spec);
    return ok;
}

char *engine_folder(const Spec *spec, const char *name, Error *error) {
    const ParamValue *values = spec->values;
    Commit commit;
    if (!values[GIT].set)
        return g_strdup(values[FOLDER].text);
    return git_find(values[FOLDER].text, values[GIT].text, &commit, error)
               ? git_build(&commit, values[BUILD].text, name, error)
               : NULL;
}

char *engine_command_line(const char *engine, const char *from, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, engine, error))
        return NULL;
    g_autofree char **variables = split_or_empty(&spec.values[ENV], error);
    g_autofree char **program = words_split(spec.values[CMD].text, error);
    g_autofree char *folder = variables && program ? engine_folder(&spec, NULL, error) : NULL;
    spec_destroy(&spec);
    if (!folder)
        return NULL;
    bool is_elsewhere = strcmp(folder, from) != 0;
    GString *command = g_string_new(is_elsewhere || *variables ? "env" : "");
    if (is_elsewhere)
        words_append(command, (char *const[]){"-C", folder, NULL});
    words_append(command, variables);
    if (strchr(*program, '=')) // env and a shell would take it for a variable
        words_append(command, (char *const[]){"nice", "-n0", NULL});
    words_append(command, program);
    return g_string_free(command, FALSE);
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    const Protocol *protocol = protocol_choose(game, &values[PROTOCOL], error);
    g_autofree char *fixed = protocol ? format_without_settings(spec, error) : NULL;
    char *folder = fixed ? engine_folder(spec, NULL, error) : NULL;
    if (!folder)
        return NULL;
    Client *client = g_malloc0(protocol->client_size);
    client->base.ops = &client_ops;
    client->game = game;
    client->protocol = protocol;
    client->launch =
        (Launch){folder, words_split(values[CMD].text, error), split_or_empty(&values[ENV], error),
                 (uint64_t)values[MEMORY].integer << 20};
    client->fixed = g_steal_pointer(&fixed);
    client->settings = read_settings(protocol, values);
    client->restarts = protocol->plays_one_game || values[RESTART].integer;
    client->timeout = values[TIMEOUT].real;
    client->startup = values[STARTUP].real;
    client->grace = values[GRACE].set ? values[GRACE].real : protocol->grace;
    client->line = g_string_new(NULL);
    client->process.trace = values[TRACE].integer;
    return &client->base;
}

static const Strategy engine_strategy = {
    .schema = {"engine", "an outside program", params, COUNT_OF(params), complete},
    .plays = plays,
    .needs_no_rules = true,
    .check = check,
    .create = create,
};

static const Schema *schema_at(int index) {
    if (strategy_catalog.at(index))
        return strategy_catalog.at(index);
    return strategy_catalog.at(index - 1) ? (const Schema *)&engine_strategy : NULL;
}

const Catalog player_catalog = {"strategy", schema_at};
