// Limits and repeatability, for both searches.
#include "strategies/budget.h"

#include <limits.h>

#include "tests/support/testing.h"

static const atomic_bool never = false, stopped = true;
static const Line no_moves = {.count = 0};

static double allowed_ms(Budget *budget, Limits outside, int moves_left) {
    budget_begin_move(budget, &(Turn){.stop = &never, .limits = outside}, moves_left);
    return budget_is_timed(budget) ? (double)(budget->deadline - budget->started) * 1e-6 : -1;
}

TEST(outside_limits_replace_the_players_own) {
    Budget budget = {.own = {.nodes = 500, .move_ms = 20}};
    assert_near(allowed_ms(&budget, (Limits){0}, 1), 20, 1e-3);
    assert_int_equal(budget.nodes, 500);
    assert_near(allowed_ms(&budget, (Limits){.nodes = 7}, 1), -1, 0);
    assert_int_equal(budget.nodes, 7);
    assert_near(allowed_ms(&budget, (Limits){.infinite = true}, 1), -1, 0);
    assert_true(budget.nodes == UINT64_MAX && budget.depth == INT_MAX);
    assert_near(allowed_ms(&budget, (Limits){.depth = 3}, 1), 20, 1e-3);
    budget.counts_depth = true;
    assert_near(allowed_ms(&budget, (Limits){.depth = 3}, 1), -1, 0);
    assert_int_equal(budget.depth, 3);
}

TEST(a_clock_is_shared_out_and_never_emptied) {
    Budget budget = {.own = {.clock_ms = 1000}};
    assert_near(allowed_ms(&budget, (Limits){0}, 10), 90, 1e-3);
    budget.spent_ms = 900;
    assert_near(allowed_ms(&budget, (Limits){0}, 1), 45, 1e-3);
    budget.spent_ms = 2000;
    assert_near(allowed_ms(&budget, (Limits){0}, 1), 0, 1e-3);
    budget_begin_game(&budget);
    assert_near(allowed_ms(&budget, (Limits){0}, 10), 90, 1e-3);
    assert_near(allowed_ms(&budget, (Limits){.clock_ms = 100, .increment_ms = 10}, 9), 20, 1e-3);
    assert_near(allowed_ms(&budget, (Limits){.clock_ms = 100, .increment_ms = 900}, 9), 45, 1e-3);
}

static uint64_t nodes_searched(const char *spec, Limits limits, const atomic_bool *stop) {
    State state;
    Game *game = testing_game("isola", NULL, &state);
    Player *player = testing_player(game, spec);
    Rng rng = rng_stream(1, 0, 0);
    Error error;
    Analysis analysis = {0};
    assert_true(player_begin(player, 0, 1, stop, &error));
    player->ops->analyze(player, &(Turn){&state, &state, &no_moves, &rng, stop, limits}, &analysis);
    assert_true(analysis.best_count > 0 && analysis.line.count > 0);
    player_close(player);
    game_close(game);
    return analysis.nodes;
}

TEST(searches_obey_their_limits) {
    assert_int_equal(nodes_searched("mcts", (Limits){0}, &never), 1000);
    assert_int_equal(nodes_searched("mcts:ms=60000", (Limits){.nodes = 77}, &never), 77);
    assert_in_range(nodes_searched("alphabeta", (Limits){.nodes = 5000}, &never), 5000, 10010);
    static const char *const endless[] = {"mcts:playouts=1000000000", "alphabeta:depth=40"};
    for (size_t i = 0; i < COUNT_OF(endless); i++) {
        assert_in_range(nodes_searched(endless[i], (Limits){.infinite = true}, &stopped), 1, 500);
        assert_in_range(nodes_searched(endless[i], (Limits){.move_ms = 2}, &never), 1, 1000000);
        assert_in_range(nodes_searched(endless[i], (Limits){.clock_ms = 20}, &never), 1, 1000000);
    }
}

// The third game of a player against random moves, with or without the two before it.
static void play_third_game(const char *game_spec, const char *spec, bool is_new, Line *line) {
    Game *game = testing_game(game_spec, NULL, NULL);
    Player *players[] = {testing_player(game, spec), testing_player(game, "random")};
    for (uint64_t seed = is_new ? 3 : 1; seed <= 3; seed++)
        testing_play(game, players, seed, line);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(games_depend_neither_on_earlier_ones_nor_on_the_cpu) {
    static const char *const games[] = {"isola:size=6x6", "isola:size=9x8", "hip:size=6",
                                        "triples:size=5", "dujoku:size=9x8"};
    static const char *const players[] = {"mcts:playouts=300,memory=1",
                                          "alphabeta:nodes=1500,memory=1"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        for (size_t j = 0; j < COUNT_OF(players); j++) {
            Line used, new;
            play_third_game(games[i], players[j], false, &used);
            setenv("WINRATE_CPU", "portable", 1);
            play_third_game(games[i], players[j], true, &new);
            unsetenv("WINRATE_CPU");
            assert_int_equal(used.count, new.count);
            assert_memory_equal(used.moves, new.moves, sizeof(Move) * (size_t) new.count);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outside_limits_replace_the_players_own),
        cmocka_unit_test(a_clock_is_shared_out_and_never_emptied),
        cmocka_unit_test(searches_obey_their_limits),
        cmocka_unit_test(games_depend_neither_on_earlier_ones_nor_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
