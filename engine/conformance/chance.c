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

static Outcome plain_playout(const Game *game, const State *state, Rng *rng, MoveList *by_seat) {
    State now;
    Move moves[MAX_MOVES];
    for (game_copy(game, &now, state); !game_is_over(&now);) {
        game_deal(game, &now, rng);
        Move move = moves[rng_below(rng, game->ops->moves(game, &now, moves))];
        if (!game_is_chance(&now))
            move_list_add(&by_seat[now.to_move], move);
        game->ops->play(game, &now, move);
    }
    return game->ops->outcome(game, &now);
}

static double sum_of(const MoveList *list) {
    double sum = 0;
    for (int i = 0; i < list->count; i++)
        sum += list->moves[i];
    return sum;
}

// Compares each seat's means.
bool check_playouts(const Trial *trial) {
    static const char *const measures[] = {"wins", "scores", "wins in `telling_playout`",
                                           "counts of told moves", "sums of told moves"};
    const Game *game = trial->game;
    int games = 40000 / (game->cells ? game->cells : MAX_CELLS);
    bool tells = game->ops->telling_playout && !game_is_over(trial->state);
    double gaps[MAX_PLAYERS][COUNT_OF(measures)] = {0},
           squares[MAX_PLAYERS][COUNT_OF(measures)] = {0};
    for (int i = 0; i < games; i++) {
        Move room[2][MAX_PLAYERS][MAX_MOVES];
        MoveList made[MAX_PLAYERS] = {{room[0][0]}, {room[0][1]}, {room[0][2]}};
        MoveList told[MAX_PLAYERS] = {{room[1][0]}, {room[1][1]}, {room[1][2]}};
        Outcome fast = game_playout(game, trial->state, trial->rng);
        Outcome plain = plain_playout(game, trial->state, trial->rng, made);
        Outcome telling =
            tells ? game->ops->telling_playout(game, trial->state, trial->rng, told) : plain;
        for (int seat = 0; seat < game->players; seat++) {
            const MoveList *list = tells ? &told[seat] : &made[seat];
            double gap[] = {(fast.winner == seat) - (plain.winner == seat),
                            (double)fast.scores[seat] - plain.scores[seat],
                            (telling.winner == seat) - (plain.winner == seat),
                            list->count - made[seat].count, sum_of(list) - sum_of(&made[seat])};
            for (size_t k = 0; k < COUNT_OF(measures); k++) {
                gaps[seat][k] += gap[k];
                squares[seat][k] += gap[k] * gap[k];
            }
        }
    }
    for (int seat = 0; seat < game->players; seat++)
        for (size_t k = 0; k < COUNT_OF(measures); k++)
            if (fabs(gaps[seat][k]) > MOST_DEVIATIONS * sqrt(squares[seat][k]))
                return error_input(trial->error,
                                   "seat %d's %s are off by %g a playout; let the playout choose "
                                   "uniformly among the legal moves",
                                   seat + 1, measures[k], gaps[seat][k] / games);
    return true;
}
