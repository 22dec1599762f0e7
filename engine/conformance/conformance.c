#include "engine/conformance/conformance.h"

#include "engine/conformance/checks.h"

// Each looks at one position in `stride`, and at the last.
static const struct {
    const char *rule;
    bool (*holds)(const Trial *trial);
    int stride;
} checks[] = {
    {"moves are listed once, and always do the same", check_moves, 1},
    {"the result agrees with the scores", check_outcome, 1},
    {"positions and moves survive printing and parsing", check_text, 1},
    {"only the listed moves are accepted", check_legality, 2},
    {"terms are numbers", check_terms, 1},
    {"deals happen once, and secrets stay hidden", check_secrets, 1},
    {"the encoding fits its planes", check_encoding, 3},
    {"symmetries leave the rules as they are", check_symmetry, 3},
    {"random moves are uniform", check_random_move, 4},
};

static const char limits_rule[] = "the game keeps to winrate's limits";

static bool check_position(const Game *game, const State *state, Rng *rng, Conformance *conformance,
                           Error *error) {
    Move moves[MAX_MOVES];
    game->ops->format_position(game, state, conformance->position);
    Trial trial = {game, state, moves, game->ops->moves(game, state, moves), rng, error};
    conformance->positions++;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (!game_has_kept_limits(game, error))
            return false;
        conformance->rule = checks[i].rule;
        if ((game_is_over(state) || rng_below(rng, checks[i].stride) == 0) &&
            !checks[i].holds(&trial))
            return false;
    }
    return game_has_kept_limits(game, error);
}

static bool begin_game(const Game *game, State *state, Rng *rng, Conformance *conformance,
                       Error *error) {
    conformance->rule = "a game has a start";
    *conformance->moves = *conformance->start = *conformance->position = '\0';
    memset(state, rng_below(rng, 256), sizeof *state); // no game may count on zeroes
    game->ops->start(game, state, rng);
    game->ops->format_position(game, state, conformance->start);
    return game_has_kept_limits(game, error) &&
           (!game_is_over(state) || error_input(error, "the game is over before its first move"));
}

static void note_move(const Game *game, Move move, Conformance *conformance) {
    char *end = strchr(conformance->moves, '\0');
    if (end > conformance->moves)
        *end++ = ' ';
    game->ops->format_move(game, move, end);
}

// Playouts are compared from late positions, where one wrong rule moves the odds the most.
static bool check_game(const Game *game, Rng *rng, Conformance *conformance, Error *error) {
    enum { LATE_PLIES = 12, EARLY_PLIES = 512, LATER_STRIDE = 101 };
    State states[LATE_PLIES];
    size_t lengths[LATE_PLIES] = {0};
    int ply = 0;
    if (!begin_game(game, states, rng, conformance, error))
        return false;
    for (;; ply++) {
        State *state = &states[ply % LATE_PLIES], *next = &states[(ply + 1) % LATE_PLIES];
        game_deal(game, state, rng);
        lengths[ply % LATE_PLIES] = strlen(conformance->moves);
        bool is_due = ply < EARLY_PLIES || ply % LATER_STRIDE == 0 || game_is_over(state);
        if (is_due && !check_position(game, state, rng, conformance, error))
            return false;
        if (game_is_over(state))
            break;
        Move move = game_random_move(game, state, rng);
        note_move(game, move, conformance);
        game_copy(game, next, state);
        game->ops->play(game, next, move);
    }
    conformance->cut_off += game_is_cut_off(game, &states[ply % LATE_PLIES]);
    int back = (int)(conformance->games % LATE_PLIES), late = ply > back ? ply - back : 0;
    const State *state = &states[late % LATE_PLIES];
    conformance->rule = "playouts have the odds of uniform play";
    conformance->moves[lengths[late % LATE_PLIES]] = '\0';
    game->ops->format_position(game, state, conformance->position);
    return check_playouts(&(Trial){game, state, .rng = rng, .error = error});
}

bool conformance_check(const Game *game, uint64_t games, uint64_t seed, Conformance *conformance,
                       Error *error) {
    for (; conformance->games < games; conformance->games++) {
        Rng rng = rng_stream(seed, conformance->games, 0);
        bool conforms = check_game(game, &rng, conformance, error);
        if (!game_has_kept_limits(game, error)) { // then no check's verdict means anything
            conformance->rule = limits_rule;
            return false;
        }
        if (!conforms)
            return false;
    }
    return true;
}
