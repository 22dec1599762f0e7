// Checks that the fast ways to play at random have the odds of the plain way.
#include <math.h>

#include "engine/conformance/checks.h"

// There are thousands of comparisons, so each must be further out than usual to fail.
enum { MOST_DEVIATIONS = 5 };

bool check_random_move(const Trial *trial) {
    enum { DRAWS_PER_MOVE = 20, MOST_MOVES = 500 };
    int count = trial->count, seen[MOST_MOVES] = {0};
    if (!trial->game->ops->random_move || count == 0 || count > MOST_MOVES)
        return true;
    Rng before = *trial->rng;
    for (int draw = 0; draw < DRAWS_PER_MOVE * count; draw++) {
        Move move = game_random_move(trial->game, trial->state, trial->rng);
        int index = trial_index_of(trial->moves, count, move);
        if (index < 0)
            return error_input(trial->error, "a random move is illegal");
        seen[index]++;
    }
    if (count == 1)
        return trial_require(trial, trial->rng->counter == before.counter,
                             "a forced move draws a random number");
    double chi_squared = 0, spread = 2 / (9.0 * (count - 1));
    for (int i = 0; i < count; i++)
        chi_squared += pow(seen[i] - DRAWS_PER_MOVE, 2) / DRAWS_PER_MOVE;
    // Wilson and Hilferty: the cube root is close to normal.
    return trial_require(
        trial, cbrt(chi_squared / (count - 1)) < 1 - spread + MOST_DEVIATIONS * sqrt(spread),
        "chi squared is %g over %d moves", chi_squared, count);
}

static Outcome plain_playout(const Game *game, const State *state, Rng *rng) {
    State now;
    Move moves[MAX_MOVES];
    for (game_copy(game, &now, state); !game_is_over(&now);) {
        game_deal(game, &now, rng);
        game->ops->play(game, &now, moves[rng_below(rng, game->ops->moves(game, &now, moves))]);
    }
    return game->ops->outcome(game, &now);
}

// Compares each seat's mean wins and mean score.
bool check_playouts(const Trial *trial) {
    const Game *game = trial->game;
    int games = 40000 / (game->cells ? game->cells : MAX_CELLS);
    double gaps[2 * MAX_PLAYERS] = {0}, squares[2 * MAX_PLAYERS] = {0};
    for (int i = 0; i < games; i++) {
        Outcome fast = game_playout(game, trial->state, trial->rng);
        Outcome plain = plain_playout(game, trial->state, trial->rng);
        for (int k = 0; k < 2 * game->players; k++) {
            int seat = k / 2;
            double gap = k % 2 ? (double)fast.scores[seat] - plain.scores[seat]
                               : (fast.winner == seat) - (plain.winner == seat);
            gaps[k] += gap;
            squares[k] += gap * gap;
        }
    }
    for (int k = 0; k < 2 * game->players; k++)
        if (fabs(gaps[k]) > MOST_DEVIATIONS * sqrt(squares[k]))
            return error_input(trial->error,
                               "seat %d's %s are off by %g a playout; let the playout choose "
                               "uniformly among the legal moves",
                               k / 2 + 1, k % 2 ? "scores" : "wins", gaps[k] / games);
    return true;
}
