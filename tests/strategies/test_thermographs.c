// alphabeta:thermographs=true, on Dujoku.
#include "strategies/game_hooks.h"
#include "strategies/games/dujoku/thermograph.h"
#include "tests/strategies/perfect.h"
#include "tests/strategies/thermograph_plain.h"
#include "tests/support/testing.h"

CPU_DECLARE(ThermographSolve, thermograph_solve_narrow);

// The walls are rounded to sixteenths of a piece, and exact where there is no tax.
TEST(the_walls_are_those_of_the_definition) {
    static const char *const games[] = {"dujoku:size=8x8", "dujoku:size=6x6", "dujoku:size=9x5"};
    Rng rng = rng_stream(4, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i], NULL, NULL);
        Thermograph *cache = calloc(1 << CACHE_BITS, sizeof *cache), fast;
        require(cache, "out of memory");
        for (int sample = 0; sample < SAMPLES(96); sample++) {
            Bits open = BITS_NONE;
            for (int cells = 1 + sample % 24; bits_count(open) < cells;)
                open |= bits_cell(rng_below(&rng, game->cells));
            CPU_PICK(thermograph_solve_narrow)((const Dujoku *)game, open, cache, &fast);
            PlainThermograph plain = thermograph_plain(game->columns, open);
            for (int seat = 0; seat < 2; seat++)
                for (int tax = 0; tax < TAXES; tax++) {
                    double lead = plain.lead[seat][tax * TAX_STEP * PLAIN_TAXES_A_PIECE / PIECE];
                    assert_near(fast.walls[seat][tax], PIECE * (seat ? -lead : lead), tax ? 1 : 0);
                }
        }
        free(cache);
        game_close(game);
    }
}

TEST(a_used_cache_gives_the_values_of_an_empty_one) {
    Game *game = testing_game("dujoku:size=7x7", NULL, NULL);
    const CachedHooks *hooks = game_hooks(game).thermographs;
    void *used = calloc(1, hooks->cache_bytes);
    require(used, "out of memory");
    hooks->prepare(game, used);
    Rng rng = rng_stream(1, 0, 0);
    for (int sample = 0; sample < SAMPLES(40); sample++) {
        State state;
        testing_random_position(game, 16, &rng, &state);
        void *empty = calloc(1, hooks->cache_bytes);
        require(empty, "out of memory");
        assert_int_equal(hooks->evaluate(game, &state, used), hooks->evaluate(game, &state, empty));
        free(empty);
    }
    free(used);
    game_close(game);
}

TEST(late_positions_are_played_perfectly) {
    static const char *const games[] = {"dujoku:size=5x5", "dujoku:size=16x3,colours=2"};
    Rng rng = rng_stream(2, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i], NULL, NULL);
        Player *player = testing_player(game, "alphabeta:thermographs=true,nodes=10000000");
        for (int sample = 0; sample < SAMPLES(20); sample++) {
            State state;
            perfect_late_position(game, 8000, &rng, &state);
            Move move = testing_choose(player, &state, &rng);
            assert_int_equal(perfect_move_value(game, &state, move), perfect_value(game, &state));
        }
        player_close(player);
        game_close(game);
    }
}

TEST(it_beats_the_usual_evaluation_with_fewer_nodes) {
    Game *game = testing_game("dujoku:size=8x8", NULL, NULL);
    Player *players[] = {testing_player(game, "alphabeta:thermographs=true,nodes=600,memory=1"),
                         testing_player(game, "alphabeta:nodes=1000,memory=1")};
    Rng rng = rng_stream(3, 0, 0);
    int lead = 0;
    for (int pair = 0; pair < 100; pair++) {
        State opening;
        game->ops->start(game, &opening, &rng);
        for (int ply = 0; ply < 4; ply++)
            game->ops->play(game, &opening, game_random_move(game, &opening, &rng));
        for (int seat = 0; seat < 2; seat++) {
            State state;
            game_copy(game, &state, &opening);
            while (!game_is_over(&state))
                game->ops->play(game, &state,
                                testing_choose(players[state.to_move != seat], &state, &rng));
            int winner = game->ops->outcome(game, &state).winner;
            lead += (winner == seat) - (winner == !seat);
        }
    }
    require(lead >= 20, "it leads by %d wins in 200 games", lead);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

static void check_is_refused(const char *game_spec, const char *player_spec, const char *reason) {
    Game *game = testing_game(game_spec, NULL, NULL);
    Error error;
    assert_null(player_open(&strategy_catalog, game, player_spec, &error));
    assert_contains(error.message, reason);
    game_close(game);
}

TEST(other_games_and_formulas_are_refused) {
    check_is_refused("isola", "alphabeta:thermographs=true", "isola:size=8x6 has none");
    check_is_refused("box", "alphabeta:thermographs=true", "has none");
    static const char *const games[] = {"dujoku:size=9x9", "dujoku:reach=queen+king"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        check_is_refused(games[i], "alphabeta:thermographs=true", "only for dujoku with queens");
    check_is_refused("dujoku", "alphabeta:thermographs=true,eval=own", "give only one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walls_are_those_of_the_definition),
        cmocka_unit_test(a_used_cache_gives_the_values_of_an_empty_one),
        cmocka_unit_test(late_positions_are_played_perfectly),
        cmocka_unit_test(it_beats_the_usual_evaluation_with_fewer_nodes),
        cmocka_unit_test(other_games_and_formulas_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
