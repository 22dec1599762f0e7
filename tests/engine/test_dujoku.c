#include "tests/engine/every_game.h"
#include "tests/support/testing.h"

TEST(the_game_of_the_article_has_its_choices_and_its_score) {
    static const char *const moves[] = {"Rf1", "Rd2", "Rb3", "Bb4", "Bf3", "Bc1", "Gf5",
                                        "Ga3", "Gd1", "Gb6", "Be6", "Rc5", "Re4", "Gc4"};
    static const int choices[] = {54, 48, 39, 36, 29, 21, 20, 12, 9, 4, 6, 2, 2, 1};
    State state;
    Game *game = testing_game("dujoku", NULL, &state);
    for (int ply = 0; ply < (int)COUNT_OF(moves); ply++) {
        assert_int_equal(state.to_move, ply == 13 ? 0 : ply % 2);
        assert_int_equal(game_perft(game, &state, 1), choices[ply]);
        assert_true(game_play_text(game, &state, moves[ply], &(Line){.count = 0}, &(Error){0}));
    }
    assert_memory_equal(game->ops->outcome(game, &state).scores, ((int[]){8, 6}), sizeof(int[2]));
    game_close(game);
}

static void assert_standing(const char *spec, const char *position, int to_move, int winner) {
    State state;
    Game *game = testing_game(spec, position, &state);
    assert_int_equal(state.to_move, to_move);
    if (to_move == NOBODY)
        assert_int_equal(game->ops->outcome(game, &state).winner, winner);
    game_close(game);
}

TEST(a_position_skips_a_player_who_cannot_move) {
    assert_standing("dujoku:colours=1", ".../.../R.. 2", 0, 0);
    assert_standing("dujoku:colours=1,reach=rook,players=3", "../R. 1", 0, 0);
    assert_standing("dujoku:colours=1,reach=rook,players=3", "../R. 2", 0, 0);
}

TEST(a_shared_top_score_is_a_draw) {
    static const char spec[] = "dujoku:colours=1,reach=rook,players=3";
    assert_standing(spec, ".R/R. 1", NOBODY, NOBODY);
    assert_standing(spec, "R./.R 1", NOBODY, 2);
}

// 6x6 keeps its owners under four of its eight symmetries, and two of the colours can trade places.
TEST(transform_reaches_every_symmetry_and_no_other) {
    State start, seen[16];
    Game *game = testing_game("dujoku:reach=queen+rook+queen", NULL, &start);
    assert_true(game_play_text(game, &start, "Rb1 Bc5", &(Line){.count = 0}, &(Error){0}));
    Rng rng = rng_stream(1, 0, 0);
    int count = 0;
    for (int i = 0; i < 200 && count < (int)COUNT_OF(seen); i++) {
        seen[count] = start;
        game->ops->transform(game, &seen[count], NULL, 0, &rng);
        int same = 0;
        while (memcmp(&seen[same], &seen[count], game->state_size) != 0)
            same++;
        count += same == count;
    }
    assert_int_equal(count, 4 * 2);
    game_close(game);
}

TEST(specs_have_one_spelling) {
    every_game_assert_spelled("dujoku:size=6,reach=Queen", "dujoku:size=6x6,colours=3");
    every_game_assert_spelled("dujoku:reach=rook + ROOK", "dujoku:size=6x6,colours=2,reach=rook");
    every_game_assert_spelled("dujoku:players=3,reach=King+knight",
                              "dujoku:size=6x6,colours=2,reach=king+knight,players=3");
}

TEST(what_cannot_be_is_refused) {
    every_game_assert_refused("dujoku:reach=quen", NULL, "did you mean \"queen\"");
    every_game_assert_refused("dujoku:reach=rook+", NULL, "reach: found \"\"");
    every_game_assert_refused("dujoku:colours=3,reach=rook+king", NULL, "2 names, but colours=3");
    every_game_assert_refused("dujoku:colours=17", NULL, "from 1 to 16");
    every_game_assert_refused("dujoku", "..R/.B./R.. 1",
                              "c3 is within queen's reach of the R on a1");
    every_game_assert_refused("dujoku", "Y./.. 1", "allowed: one of .RBG");
    every_game_assert_refused("dujoku", "../.. 3", "one of 12");
    every_game_assert_illegal("dujoku", "Ra1", "a1 is a black cell");
    every_game_assert_illegal("dujoku", "Rb1 Bc1 Gb1", "b1 is taken");
    every_game_assert_illegal("dujoku", "Rb1 Bc1 Rf1", "reach of the R on b1");
    every_game_assert_illegal("dujoku", "b1", "write a colour");
    every_game_assert_illegal("dujoku", "Yb1", "one of RBG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_of_the_article_has_its_choices_and_its_score),
        cmocka_unit_test(a_position_skips_a_player_who_cannot_move),
        cmocka_unit_test(a_shared_top_score_is_a_draw),
        cmocka_unit_test(transform_reaches_every_symmetry_and_no_other),
        cmocka_unit_test(specs_have_one_spelling),
        cmocka_unit_test(what_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
