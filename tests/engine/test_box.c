#include <math.h>

#include "engine/games/box/box.h"
#include "tests/support/testing.h"

TEST(perft_matches_the_reference) {
    State state;
    Game *game = testing_game("box", NULL, &state);
    int depth = 0;
    for (DataRows rows = rows_open("perft.tsv"); rows_next(&rows);)
        for (char *rest = rows.fields[1]; strcmp(rows.fields[0], "box") == 0 && *rest;)
            assert_int_equal(game_perft(game, &state, ++depth), strtoull(rest, &rest, 10));
    assert_int_equal(depth, 3);
    game_close(game);
}

TEST(random_games_have_the_known_length_scores_and_ties) {
    Game *game = testing_game("box", NULL, NULL);
    Rng rng = rng_stream(5, 0, 0);
    const int games = SAMPLES(20000);
    double plies = 0, squares = 0, score = 0, ties = 0;
    for (int i = 0; i < games; i++) {
        State state;
        game->ops->start(game, &state, &rng);
        Outcome outcome = game_playout(game, &state, &rng);
        score += (outcome.scores[0] + outcome.scores[1]) / 2.0;
        ties += outcome.winner == NOBODY;
        int length = 0;
        for (; !game_is_over(&state); length++)
            game->ops->play(game, &state, game_random_move(game, &state, &rng));
        plies += length;
        squares += length * length;
    }
    double mean = plies / games, error = 4 / sqrt(games); // and the figures are rounded
    assert_near(mean, 26.9, 0.05 + 1.3 * error);
    assert_near(sqrt(squares / games - mean * mean), 1.3, 0.05 + error);
    assert_near(score / games, 2.4, 0.05 + 3 * error);
    assert_near(ties / games, 0.5, 0.05 + 0.5 * error);
    game_close(game);
}

TEST(a_player_sees_the_same_bytes_whatever_the_other_colour_is) {
    State one, other;
    Game *game = testing_game("box", "2 1 Hh426531h Ij162354v Fc634521h 561423", &one);
    memset(&other, 0xff, sizeof other);
    Error error;
    assert_true(game->ops->parse_position(game, "2 5 Hh426531h Ij162354v Fc634521h 561423", &other,
                                          &error));
    assert_memory_not_equal(&one, &other, game->state_size);
    game->ops->conceal(game, &one, 0);
    game->ops->conceal(game, &other, 0);
    assert_memory_equal(&one, &other, game->state_size);
    char text[POSITION_TEXT];
    game->ops->format_position(game, &one, text);
    assert_string_equal(text, "2 ? Hh426531h Ij162354v Fc634521h 561423");
    game_close(game);
}

TEST(a_guess_is_any_colour_but_the_known_one) {
    State state;
    Game *game = testing_game("box", "? 3 Hh426531h", &state);
    Rng rng = rng_stream(6, 0, 0);
    int counts[BOX_COLOURS + 1] = {0};
    for (int i = 0; i < 5000; i++) {
        State guessed = state;
        game->ops->guess(game, &guessed, &rng);
        counts[((BoxState *)&guessed)->colours[0]]++;
    }
    assert_int_equal(counts[0] + counts[3], 0);
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        assert_near(counts[colour], colour == 3 ? 0 : 1000, 120);
    game_close(game);
}

TEST(the_tiles_do_not_depend_on_the_moves) {
    Game *game = testing_game("box", NULL, NULL);
    Player *players[] = {testing_player(game, "random"), testing_player(game, "tiles:style=fill")};
    Line one, other;
    testing_play(game, players, 3, &one);
    testing_play(game, (Player *[]){players[1], players[0]}, 3, &other);
    assert_int_not_equal(one.moves[0], other.moves[0]);
    for (int i = 0; i < one.count && i < other.count; i++)
        assert_int_equal(box_tile(one.moves[i]), box_tile(other.moves[i]));
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(a_move_takes_its_tile_from_the_hand) {
    State state;
    Game *game = testing_game("box", " 2\t1 hH426531H 162354\r\n", &state);
    const char *const spellings[] = {"Ijv", "Ij162354v", "iJV"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Error error;
        Move move;
        char text[MOVE_TEXT];
        require(game_parse_move(game, &state, spellings[i], &move, &error), "%s", error.message);
        game->ops->format_move(game, move, text);
        assert_string_equal(text, "Ij162354v");
    }
    Error error;
    Move move;
    assert_false(game_parse_move(game, &state, "Ij123456v", &move, &error));
    assert_contains(error.message, "the one in hand, 162354");
    game_close(game);
}

TEST(a_bad_position_is_refused_with_its_cause) {
    const char *const cases[][2] = {
        {"", "for the first colour"},
        {"2 7 Hh426531h", "found \"7\" for the second colour"},
        {"2 2 Hh426531h", "both players have colour 2"},
        {"2 1", "for the start tile"},
        {"2 1 Hg426531h", "for the start tile"},
        {"2 1 Hhh", "for the start tile"},
        {"2 1 Hh426531h Ij162355v", "found the tile \"162355\""},
        {"2 1 Hh426531h Ij162354x", "h or v"},
        {"2 1 Hh426531h Lj162354v", "rows A to K"},
        {"2 1 Hh426531h Ap162354h", "columns a to o"},
        {"2 1 Hh426531h Aa162354v", "touches no other"},
        {"2 1 Hh426531h Fb162354h", "touches no other"}, // only a corner
        {"2 1 Hh426531h Gi162354h", "covers 5 filled cells"},
        {"2 1 Hh426531h Ij162354v Fch", "move 2: illegal move \"Fch\": no tile is in hand"},
        {"2 1 Hh426531h 12345", "found the tile \"12345\""},
        {"2 1 Hh426531h 123456 Ijv", "must come last"},
    };
    State state;
    Game *game = testing_game("box", NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        require(!game->ops->parse_position(game, cases[i][0], &state, &error), "%s", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
    game_close(game);
}

TEST(the_picture_has_row_a_on_top_and_tiles_turned_clockwise) {
    State state;
    Game *game = testing_game("box", "2 1 Hh426531h Bh123456v 634521", &state);
    Picture picture = {0};
    game->ops->draw(game, &state, &picture);
    const int row_b = 14 * BOX_COLUMNS + 7, row_h = 8 * BOX_COLUMNS + 7;
    assert_int_equal(picture.cells[row_b].glyph, '6');
    assert_int_equal(picture.cells[row_b + 1].piece, 1);
    assert_int_equal(picture.cells[row_h].glyph, '4');
    assert_int_equal(picture.cells[0].glyph, '.');
    assert_contains(picture.note, "634521");
    game_close(game);
}

TEST(the_loser_never_gets_less_than_no_points) {
    assert_int_equal(box_points(-99), 1);
    assert_int_equal(box_points(-130), 0);
    assert_int_equal(box_points(130), 330);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_matches_the_reference),
        cmocka_unit_test(random_games_have_the_known_length_scores_and_ties),
        cmocka_unit_test(a_player_sees_the_same_bytes_whatever_the_other_colour_is),
        cmocka_unit_test(a_guess_is_any_colour_but_the_known_one),
        cmocka_unit_test(the_tiles_do_not_depend_on_the_moves),
        cmocka_unit_test(a_move_takes_its_tile_from_the_hand),
        cmocka_unit_test(a_bad_position_is_refused_with_its_cause),
        cmocka_unit_test(the_picture_has_row_a_on_top_and_tiles_turned_clockwise),
        cmocka_unit_test(the_loser_never_gets_less_than_no_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
