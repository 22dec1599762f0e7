#include "harness/engines/games.h"

#include <glib.h>
#include <math.h>

#include "harness/support/program.h"

enum { MAX_PLIES_PARAM, RESIGN, WIN_SCORE, WIN_PLIES, DRAW_SCORE, DRAW_PLIES, DRAW_AFTER };

#define MAX_PLIES_ROW \
    { "max_plies", PARAM_INTEGER, "10000", 1, 1e6, .help = "a game that lasts this long is drawn" }

static const Param engine_params[] = {
    [MAX_PLIES_PARAM] = MAX_PLIES_ROW,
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

static bool check_scores(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    return !values[WIN_SCORE].set || !values[DRAW_SCORE].set ||
           values[DRAW_SCORE].real < values[WIN_SCORE].real ||
           error_input(error, "draw_score must be below win_score");
}

// Only the engines can tell whether it is a position.
static bool check_opening(G_GNUC_UNUSED const Game *game, const char *text, State *state,
                          Error *error) {
    state->to_move = 0;
    for (const char *sign = text; *sign; sign++)
        if (g_ascii_iscntrl(*sign) && *sign != '\t')
            return error_input(error, "found a control character; write the position on one line");
    return text[strspn(text, " \t")] ||
           error_input(error, "found nothing; write a FEN or startpos");
}

static Game *create_engine_game(const Spec *spec, G_GNUC_UNUSED Error *error) {
    static const GameOps no_rules = {.parse_position = check_opening};
    const ParamValue *values = spec->values;
    EngineGame *game = g_new(EngineGame, 1);
    *game = (EngineGame){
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
    .schema = {"ugi", "any game of two outside engines, which judge it through UGI's queries",
               engine_params, COUNT_OF(engine_params), check_scores},
    .create = create_engine_game,
    .protocol = "ugi",
};

enum { SIZE, KOMI, AGREE, GTP_MAX_PLIES };

static const Param gtp_params[] = {
    [SIZE] = {"size", PARAM_INTEGER, "9", 2, 25, .always_shown = true, .help = "the board's side"},
    [KOMI] = {"komi", PARAM_REAL, "7.5", -1000, 1000, .always_shown = true,
              .help = "points for white"},
    [AGREE] = {"agree", PARAM_CHOICE, "score",
               .choices = (const char *const[]){"score", "winner", NULL},
               .help = "what both answers to final_score must share"},
    [GTP_MAX_PLIES] = MAX_PLIES_ROW,
};

static bool check_moves(const Game *game, const char *text, State *state, Error *error) {
    static const char moves[] = "^(position +)?(startpos *)?(moves +)?"
                                "(([a-z]\\d\\d?|pass|swap[a-z-]*)\\b[ ,]*|\\d+\\. *)*+($|[;\t])";
    return check_opening(game, text, state, error) &&
           (g_regex_match_simple(moves, text, G_REGEX_CASELESS, 0) ||
            error_input(error, "gtp can send only moves; write them in turn, as in: d4 pass f6"));
}

static Game *create_gtp_game(const Spec *spec, G_GNUC_UNUSED Error *error) {
    static const GameOps no_rules = {.parse_position = check_moves};
    const ParamValue *values = spec->values;
    EngineGame game = {
        .base = {&no_rules, .players = 2, .state_size = 1, .seat_names = {"black", "white"}},
        .max_plies = (int)values[GTP_MAX_PLIES].integer,
        .may_resign = true,
        .size = (int)values[SIZE].integer,
        .komi = values[KOMI].real,
        .compares_leads = values[AGREE].integer == 0,
    };
    return g_memdup2(&game, sizeof game);
}

const GameType gtp_game_type = {
    .schema = {"gtp", "Go, or any game of two GTP engines, which check each other's moves",
               gtp_params, COUNT_OF(gtp_params)},
    .create = create_gtp_game,
    .protocol = "gtp",
};

bool adjudicator_decides(Adjudicator *adjudicator, const EngineGame *game, int ply, int seat,
                         const SearchInfo *info) {
    double size = fabs(info->score);
    bool wins = game->win.is_on && (size >= game->win.score || score_is_mate(info->score));
    bool draws = game->draw.is_on && size <= game->draw.score && !score_is_mate(info->score);
    int winner = !wins ? NOBODY : info->score > 0 ? seat : 1 - seat;
    bool is_clear = info->has_score && (wins || draws);
    if (!is_clear || winner != adjudicator->winner)
        *adjudicator = (Adjudicator){winner};
    if (!is_clear)
        return false;
    const Adjudication *rule = wins ? &game->win : &game->draw;
    adjudicator->agrees[seat] = true;
    return ++adjudicator->plies >= rule->plies && ply >= rule->after &&
           adjudicator->agrees[1 - seat];
}

enum { CMD, PLAYERS, TIMEOUT, FOLDER, FILES, WRITES, NEGATIVE };

static const Param referee_params[] = {
    [CMD] = {"cmd", PARAM_COMMAND, .required = true,
             .help =
                 "the program, with {seed}, and {1} to {8} or {players} for the seats' commands"},
    [PLAYERS] = {"players", PARAM_INTEGER, "2", 2, MAX_SEATS, .help = "how many seats there are"},
    [TIMEOUT] = {"timeout", PARAM_REAL, "600", 0.001, 1e6, .help = "seconds that a game may take"},
    [FOLDER] = {"dir", PARAM_FOLDER, ".", .help = "the folder that the program runs in"},
    [FILES] = {"files", PARAM_FILES, .help = "files or folders that count as part of it"},
    [WRITES] = {"writes", PARAM_COMMAND, .allowed = "a list of files",
                .help = "files or folders that may change, although it reads them"},
    [NEGATIVE] = {"negative", PARAM_CHOICE,
                  .choices = (const char *const[]){"forfeit", "score", NULL},
                  .help = "what a negative number is; by default a forfeit"},
};

static bool check_referee(Spec *spec, Error *error) {
    ParamValue *values = spec->values;
    // Where its files are is no part of the game's name, which reports and shards go by.
    values[FOLDER].given = values[FILES].given = values[WRITES].given = false;
    values[NEGATIVE].set = values[NEGATIVE].given = values[NEGATIVE].integer;
    for (int seat = MAX_SEATS, seats = (int)values[PLAYERS].integer; seat > seats; seat--)
        if (strstr(values[CMD].text, (char[]){'{', (char)('0' + seat), '}', '\0'}))
            return error_input(error, "cmd has {%d}, but there are %d seats; set players=%d", seat,
                               seats, seat);
    return program_check_command(values[CMD].text, error);
}

static bool refuse_opening(G_GNUC_UNUSED const Game *game, G_GNUC_UNUSED const char *text,
                           G_GNUC_UNUSED State *state, Error *error) {
    return error_input(error, "a referee takes no openings; vary its games with {seed}");
}

static Game *create_referee_game(const Spec *spec, G_GNUC_UNUSED Error *error) {
    static const GameOps no_rules = {.parse_position = refuse_opening};
    const ParamValue *values = spec->values;
    size_t command_size = strlen(values[CMD].text) + 1,
           folder_size = strlen(values[FOLDER].text) + 1;
    RefereeGame *game = g_malloc(sizeof *game + command_size + folder_size);
    game->base =
        (Game){&no_rules, .players = (int)values[PLAYERS].integer, .state_size = 1,
               .has_scores = true, .seat_names = {"p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"}};
    game->negative_is_score = values[NEGATIVE].integer;
    game->timeout = values[TIMEOUT].real;
    memcpy(game->command, values[CMD].text, command_size);
    game->folder = memcpy(game->command + command_size, values[FOLDER].text, folder_size);
    return &game->base;
}

const GameType referee_game_type = {
    .schema = {"referee", "any game of outside engines, which a program of yours referees",
               referee_params, COUNT_OF(referee_params), check_referee},
    .create = create_referee_game,
};

static const GameType *const without_rules[] = {&ugi_game_type, &gtp_game_type, &referee_game_type};

static const Schema *schema_at(int index) {
    int built_in = 0;
    while (game_catalog.at(built_in))
        built_in++;
    if (index < built_in)
        return game_catalog.at(index);
    return index - built_in < (int)COUNT_OF(without_rules)
               ? &without_rules[index - built_in]->schema
               : NULL;
}

const Catalog match_game_catalog = {"game", schema_at};
