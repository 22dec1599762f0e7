// What the general players make of a game's weighted terms, and of its rules alone.
#include "strategies/alphabeta/estimator.h"
#include "strategies/alphabeta/search_hooks.h"
#include "tests/support/testing.h"

static Game *stripped_game(const char *spec, GameOps *ops, State *start) {
    Game *game = testing_game(spec, NULL, start);
    *ops = *game->ops;
    ops->terms = NULL;
    ops->promising_moves = NULL;
    game->ops = ops;
    return game;
}

// The first player's score, with the seats swapped after each game.
static double score_of(const Game *game, const char *first, const char *second, int games) {
    Player *players[] = {testing_player(game, first), testing_player(game, second), NULL};
    players[2] = players[0];
    double score = 0;
    for (int i = 0; i < games; i++) {
        Line line;
        int winner = testing_play(game, players + i % 2, (uint64_t)i, &line).winner;
        score += winner == NOBODY ? 0.5 : winner == i % 2;
    }
    player_close(players[0]);
    player_close(players[1]);
    return score / games;
}

TEST(weighted_terms_beat_a_small_tree_search) {
    static const char *const specs[] = {"connect4", "othello"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Game *game = testing_game(specs[i], NULL, NULL);
        double score = score_of(game, "alphabeta:nodes=1000,memory=1", "mcts:playouts=100", 20);
        require(score >= 0.75, "%s: %g", specs[i], score);
        game_close(game);
    }
}

TEST(the_fitted_model_beats_a_search_without_evaluation) {
    GameOps ops;
    Game *game = stripped_game("connect4", &ops, NULL);
    double score = score_of(game, "alphabeta:nodes=4000,memory=1", "minimax:eval=0,depth=5", 30);
    require(score >= 0.75, "%g", score);
    game_close(game);
}

TEST(the_fitted_model_finds_that_the_middle_column_is_worth_more) {
    GameOps ops;
    State start, after[2];
    Game *game = stripped_game("connect4", &ops, &start);
    Estimator *estimator = calloc(1, sizeof *estimator);
    require(estimator, "out of memory");
    estimator_init(estimator, game);
    const atomic_bool never = false;
    estimator_fit(estimator, &start,
                  &(Budget){.nodes = 200000, .deadline = INT64_MAX, .stop = &never});
    for (int i = 0; i < 2; i++) {
        Line line = {0};
        after[i] = start;
        assert_true(game_play_text(game, &after[i], i ? "a d a d" : "d a d a", &line, &(Error){0}));
    }
    assert_true(estimator_value(estimator, &after[0]) > LOGIT / 4);
    assert_true(estimator_value(estimator, &after[1]) < -LOGIT / 4);
    free(estimator);
    game_close(game);
}

TEST(the_fitted_model_forgets_earlier_games) {
    GameOps ops;
    Game *game = stripped_game("othello:size=6", &ops, NULL);
    Player *players[] = {testing_player(game, "alphabeta:nodes=500,memory=1"),
                         testing_player(game, "random")};
    Line lines[3];
    for (int i = 0; i < 3; i++)
        testing_play(game, players, (uint64_t)i % 2, &lines[i]);
    assert_int_equal(lines[0].count, lines[2].count);
    assert_memory_equal(lines[0].moves, lines[2].moves, sizeof(Move) * (size_t)lines[0].count);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(the_default_encoding_shows_the_mover_s_pieces_first) {
    State state;
    Game *game = testing_game("connect4:size=4", "O.../X.../O.../XX.. o", &state);
    enum { CELLS = 16, PLANES = 4 };
    assert_int_equal(game->feature_planes, PLANES);
    uint8_t planes[PLANES * CELLS] = {0};
    game->ops->features(game, &state, planes);
    const char *wanted = "0000100000001000"  // yellow, who is to move
                         "1100000010000000"  // red
                         "0111000000000000"  // the legal columns
                         "1111111111111111"; // the second seat
    for (int i = 0; i < PLANES * CELLS; i++)
        assert_int_equal(planes[i], wanted[i] - '0');
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weighted_terms_beat_a_small_tree_search),
        cmocka_unit_test(the_fitted_model_beats_a_search_without_evaluation),
        cmocka_unit_test(the_fitted_model_finds_that_the_middle_column_is_worth_more),
        cmocka_unit_test(the_fitted_model_forgets_earlier_games),
        cmocka_unit_test(the_default_encoding_shows_the_mover_s_pieces_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
