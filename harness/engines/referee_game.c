#include "harness/engines/referee_game.h"

#include <stdlib.h>

#include "harness/support/program.h"

enum { CMD, PLAYERS, TIMEOUT, DIR, FILES, WRITES };

static const Param params[] = {
    [CMD] = {"cmd", PARAM_COMMAND, .required = true,
             .help = "the program, with {1}, {2}, {3} for the seats' commands and {seed}"},
    [PLAYERS] = {"players", PARAM_INTEGER, "2", 2, MAX_PLAYERS, .help = "how many seats there are"},
    [TIMEOUT] = {"timeout", PARAM_REAL, "600", 0.001, 1e6, .help = "seconds that a game may take"},
    [DIR] = {"dir", PARAM_FOLDER, ".", .help = "the folder that the program runs in"},
    [FILES] = {"files", PARAM_FILES, .help = "other files that it reads"},
    [WRITES] = {"writes", PARAM_COMMAND, .allowed = "a list of files",
                .help = "files in cmd that it writes itself"},
};

static bool complete(Spec *spec, Error *error) {
    ParamValue *values = spec->values;
    // Where its files are is no part of the game's name, which reports and shards go by.
    values[DIR].given = values[FILES].given = values[WRITES].given = false;
    if (values[PLAYERS].integer == 2 && strstr(values[CMD].text, "{3}"))
        return error_input(error, "cmd has {3}, but there are two seats; set players=3");
    return program_check_command(values[CMD].text, error);
}

static bool refuse_opening(__attribute__((unused)) const Game *game,
                           __attribute__((unused)) const char *text,
                           __attribute__((unused)) State *state, Error *error) {
    return error_input(error, "a referee takes no openings; vary its games with {seed}");
}

static Game *create(const Spec *spec, Error *error) {
    static const GameOps no_rules = {.parse_position = refuse_opening};
    const ParamValue *values = spec->values;
    size_t command_size = strlen(values[CMD].text) + 1, folder_size = strlen(values[DIR].text) + 1;
    RefereeGame *game = allocate(1, sizeof *game + command_size + folder_size, error);
    if (!game)
        return NULL;
    game->base = (Game){&no_rules, .players = (int)values[PLAYERS].integer, .state_size = 1,
                        .has_scores = true, .seat_names = {"p1", "p2", "p3"}};
    game->timeout = values[TIMEOUT].real;
    memcpy(game->command, values[CMD].text, command_size);
    game->folder = memcpy(game->command + command_size, values[DIR].text, folder_size);
    return &game->base;
}

const GameType referee_game_type = {
    .schema = {"referee", "any game of outside engines, which a program of yours referees", params,
               COUNT_OF(params), complete},
    .create = create,
};

bool referee_game_check_engine(const Spec *engine, Error *error) {
    static const char *const passed_on[] = {"cmd", "dir", "env", "files", "writes", "git", "build"};
    Spec rest = *engine;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        rest.values[spec_find(&rest, passed_on[i], error)].set = false;
    char *text = spec_format(&rest, SPEC_SHORT, error);
    bool ok = text && (!strchr(text, ':') ||
                       error_input(error,
                                   "only the referee talks to this engine, so %.200s would do "
                                   "nothing; give it an argument in cmd, or a variable in env",
                                   strchr(text, ':') + 1));
    free(text);
    return ok;
}
