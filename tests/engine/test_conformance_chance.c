// Every registered game's random moves and playouts: uniform, and the same on every CPU.
#include <math.h>

#include "tests/engine/every_game.h"
#include "tests/support/testing.h"

// There are thousands of comparisons here, so each must be further out than usual to fail.
enum { MOST_DEVIATIONS = 5 };

static void check_random_move(const Game *game, const State *state, Rng *rng) {
    enum { DRAWS_PER_MOVE = 20 };
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves), seen[MAX_MOVES] = {0};
    if (count == 0 || count > 500)
        return;
    Rng before = *rng;
    for (int draw = 0; draw < DRAWS_PER_MOVE * count; draw++) {
        Move move = game_random_move(game, state, rng);
        int i = 0;
        while (i < count && moves[i] != move)
            i++;
        require(i < count, "%s draws an illegal move", game->spec);
        seen[i]++;
    }
    if (count == 1) {
        assert_int_equal(rng->counter, before.counter); // a forced move is no random choice
        return;
    }
    double chi_squared = 0, spread = 2 / (9.0 * (count - 1));
    for (int i = 0; i < count; i++)
        chi_squared += pow(seen[i] - DRAWS_PER_MOVE, 2) / DRAWS_PER_MOVE;
    // Wilson and Hilferty: the cube root is close to normal.
    require(cbrt(chi_squared / (count - 1)) < 1 - spread + MOST_DEVIATIONS * sqrt(spread),
            "%s: chi squared is %g over %d moves", game->spec, chi_squared, count);
}

TEST(random_moves_are_uniform) {
    every_game_check(check_random_move, 4);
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
static void compare_playouts(const Game *game, const State *state, int games, Rng *rng) {
    double gaps[2 * MAX_PLAYERS] = {0}, squares[2 * MAX_PLAYERS] = {0};
    for (int i = 0; i < games; i++) {
        Outcome fast = game_playout(game, state, rng), plain = plain_playout(game, state, rng);
        for (int k = 0; k < 2 * game->players; k++) {
            int seat = k / 2;
            int gap = k % 2 ? fast.scores[seat] - plain.scores[seat]
                            : (fast.winner == seat) - (plain.winner == seat);
            gaps[k] += gap;
            squares[k] += gap * gap;
        }
    }
    for (int k = 0; k < 2 * game->players; k++)
        require(fabs(gaps[k]) <= MOST_DEVIATIONS * sqrt(squares[k]),
                "%s: seat %d's %s are off by %g a playout", game->spec, k / 2 + 1,
                k % 2 ? "scores" : "wins", gaps[k] / games);
}

// From late positions, where one wrong rule or chance moves the odds the most.
TEST(playouts_have_the_odds_of_uniform_play) {
    Rng rng = rng_stream(1, 0, 0);
    for (int i = 0; every_game_spec(i); i++) {
        Game *game = every_game_open(every_game_spec(i), false);
        for (int round = 0; round < SAMPLES(12); round++) {
            State states[MAX_PLIES + 1];
            int plies = 0;
            for (game->ops->start(game, states, &rng); !game_is_over(&states[plies]); plies++) {
                game_deal(game, &states[plies], &rng);
                states[plies + 1] = states[plies];
                game->ops->play(game, &states[plies + 1],
                                game_random_move(game, &states[plies], &rng));
            }
            compare_playouts(game, &states[plies > round ? plies - round : 0],
                             SAMPLES(40000 / game->cells), &rng);
        }
        game_close(game);
    }
}

static uint64_t hash_of_random_play(const char *spec, bool portable) {
    Game *game = every_game_open(spec, portable);
    Rng rng = rng_stream(1, 0, 0);
    uint64_t hash = 0;
    for (int plies = 0; plies < 30; plies++) {
        State state;
        Move moves[MAX_MOVES];
        testing_random_position(game, plies, &rng, &state);
        Outcome outcome = game_playout(game, &state, &rng);
        hash = hash_bytes(hash, moves, sizeof(Move) * game->ops->moves(game, &state, moves));
        hash = hash_bytes(hash, &outcome, sizeof outcome);
    }
    game_close(game);
    return hash;
}

TEST(every_cpu_plays_the_same_games) {
    for (int i = 0; every_game_spec(i); i++)
        assert_int_equal(hash_of_random_play(every_game_spec(i), true),
                         hash_of_random_play(every_game_spec(i), false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_moves_are_uniform),
        cmocka_unit_test(playouts_have_the_odds_of_uniform_play),
        cmocka_unit_test(every_cpu_plays_the_same_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
