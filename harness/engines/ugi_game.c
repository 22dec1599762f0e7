#include "harness/engines/ugi_game.h"

#include <ctype.h>

enum { MAX_PLIES_PARAM, RESIGN, WIN_SCORE, WIN_PLIES, DRAW_SCORE, DRAW_PLIES, DRAW_AFTER };

static const Param params[] = {
    [MAX_PLIES_PARAM] = {"max_plies", PARAM_INTEGER, "10000", 1, 1e6,
                         .help = "a game that lasts this long is drawn"},
    [RESIGN] = {"resign", PARAM_BOOLEAN, "true", .help = "`bestmove resign` loses, and is no move"},
    [WIN_SCORE] = {"win_score", PARAM_REAL, NULL, 1e-9, 1e9,
                   .help = "adjudicate a win once both engines see the same side this far ahead"},
    [WIN_PLIES] = {"win_plies", PARAM_INTEGER, "6", 2, 1e6, .help = "for this many plies in a row"},
    [DRAW_SCORE] = {"draw_score", PARAM_REAL, NULL, 0, 1e9,
                    .help = "adjudicate a draw once both engines' scores are this near to 0"},
    [DRAW_PLIES] = {"draw_plies", PARAM_INTEGER, "16", 2, 1e6,
                    .help = "for this many plies in a row"},
    [DRAW_AFTER] = {"draw_after", PARAM_INTEGER, "60", 0, 1e6, .help = "but not before this ply"},
};

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    return !values[WIN_SCORE].set || !values[DRAW_SCORE].set ||
           values[DRAW_SCORE].real < values[WIN_SCORE].real ||
           error_input(error, "draw_score must be below win_score");
}

// Only the engines can tell whether it is a position.
static bool check_opening(const Game *game, const char *text, State *state, Error *error) {
    (void)game;
    state->to_move = 0;
    for (const char *sign = text; *sign; sign++)
        if (iscntrl((unsigned char)*sign) && *sign != '\t')
            return error_input(error, "found a control character; write the position on one line");
    return text[strspn(text, " \t")] ||
           error_input(error, "found nothing; write a FEN or startpos");
}

static Game *create(const Spec *spec, Error *error) {
    static const GameOps no_rules = {.parse_position = check_opening};
    const ParamValue *values = spec->values;
    UgiGame *game = allocate(1, sizeof *game, error);
    if (!game)
        return NULL;
    *game = (UgiGame){
        .base = {&no_rules, .players = 2, .state_size = 1, .seat_names = {"p1", "p2"}},
        .max_plies = (int)values[MAX_PLIES_PARAM].integer,
        .may_resign = values[RESIGN].integer,
        .win = {values[WIN_SCORE].set, values[WIN_SCORE].real, (int)values[WIN_PLIES].integer},
        .draw = {values[DRAW_SCORE].set, values[DRAW_SCORE].real, (int)values[DRAW_PLIES].integer,
                 (int)values[DRAW_AFTER].integer},
    };
    return &game->base;
}

const GameType ugi_game_type = {
    .schema = {"ugi", "any game of two outside engines, which referee it through UGI's queries",
               params, COUNT_OF(params), complete},
    .create = create,
};
