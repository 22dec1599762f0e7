#include "engine/conformance/conformance.h"

#include "engine/conformance/checks.h"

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
        game->ops->format_position(game, state, conformance->position);
        bool is_due = ply < EARLY_PLIES || ply % LATER_STRIDE == 0 || game_is_over(state);
        conformance->positions += is_due;
        if (is_due && !check_position(game, state, rng, &conformance->rule, error))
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
    return check_playouts(game, state, rng, error);
}

bool conformance_check(const Game *game, uint64_t games, uint64_t seed, Conformance *conformance,
                       Error *error) {
    for (; conformance->games < games; conformance->games++) {
        Rng rng = rng_stream(seed, conformance->games, 0);
        bool conforms = check_game(game, &rng, conformance, error);
        if (!game_has_kept_limits(game, error)) { // then no check's verdict means anything
            conformance->rule = "the game keeps to winrate's limits";
            return false;
        }
        if (!conforms)
            return false;
    }
    return true;
}
