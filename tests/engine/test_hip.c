#include <math.h>

#include "tests/engine/every_game.h"
#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

// The score of a board that one player fills alone.
static int count_squares(int side, bool cube) {
    char spec[48], position[POSITION_TEXT];
    snprintf(spec, sizeof spec, "squares:size=%d,cube=%s", side, cube ? "true" : "false");
    State state;
    Game *game = testing_game(spec, NULL, &state);
    game->ops->format_position(game, &state, position);
    for (char *dot; (dot = strchr(position, '.'));)
        *dot = 'X';
    assert_true(game->ops->parse_position(game, position, &state, &(Error){0}));
    int count = game->ops->outcome(game, &state).scores[0];
    game_close(game);
    return count;
}

TEST(boards_have_the_known_numbers_of_squares) {
    for (int side = 2; side <= 16; side++)
        assert_int_equal(count_squares(side, false), side * side * (side * side - 1) / 12);
    assert_int_equal(count_squares(2, true), 6);
    assert_int_equal(count_squares(3, true), 54);
    assert_int_equal(count_squares(4, true), 240);
}

// Fills the empty cells from `next` on in every way that makes no square.
static int count_draws(const Game *game, char *position, char *next, int balance) {
    State state;
    if (!game->ops->parse_position(game, position, &state, &(Error){0}) ||
        game->ops->outcome(game, &state).winner != NOBODY)
        return 0;
    next = strchr(next, '.');
    if (!next)
        return balance == 0;
    int draws = 0;
    for (int seat = 0; seat < 2; seat++) {
        *next = "XO"[seat];
        draws += count_draws(game, position, next, balance + 1 - 2 * seat);
    }
    *next = '.';
    return draws;
}

TEST(six_by_six_has_24_drawn_boards) {
    if (SAMPLES(10) < 10)
        skip();
    char position[] = "X...../....../....../....../....../...... x"; // and as many with an O there
    Game *game = testing_game("hip:size=6", NULL, NULL);
    assert_int_equal(2 * count_draws(game, position, position, 1), 24);
    game_close(game);
}

TEST(a_run_scores_once_for_each_three_stones) {
    State state;
    Game *game = testing_game("triples", "XXXXXX./OOOOO.O/XX.XX.. x", &state);
    assert_memory_equal(game->ops->outcome(game, &state).scores, ((int[]){2, 1}), sizeof(int[2]));
    assert_true(game_play_text(game, &state, "c1 f2", &(Line){.count = 0}, &(Error){0}));
    assert_memory_equal(game->ops->outcome(game, &state).scores, ((int[]){3, 2}), sizeof(int[2]));
    game_close(game);
}

static void assert_marked(const char *spec, const char *position, const char *cells,
                          const char *note) {
    State state;
    Game *game = testing_game(spec, position, &state);
    Picture picture = {0};
    game->ops->draw(game, &state, &picture);
    char marked[MOVE_TEXT * 4] = "";
    for (int cell = 0; cell < game->cells; cell++)
        if (picture.cells[cell].marked)
            twin_write(game, twin_spot(game, cell), marked);
    assert_string_equal(marked, cells);
    assert_string_equal(picture.note, note);
    game_close(game);
}

TEST(a_lost_game_shows_the_fatal_pattern) {
    assert_marked("hip", "XXO/XOX/OX. o", "b1a2c2b3", "X made the square b1 a2 c2 b3");
    assert_marked("hip", "OOO/OOO x", "a1b1a2b2", "O made the square a1 b1 a2 b2, and 1 more");
    assert_marked("hip", "../XX|XX/.. o", "", ""); // an oblong
    assert_marked("hip", "../XX|../XX o", "a1.1b1.1a1.2b1.2",
                  "X made the square a1.1 b1.1 a1.2 b1.2");
    assert_marked("trianon", "...X/..../OX../XO.. o", "a1b2d4", "X made the line a1 b2 d4");
    assert_marked("trianon", "....X/..X../X.... o", "", "");
    assert_marked("squares", "XX./XX. o", "", "");
}

TEST(random_starts_have_their_stones_and_no_pattern) {
    static const struct {
        const char *spec;
        int stones;
    } cases[] = {{"hip:stones=8", 8},       {"hip:stones=23", 23},
                 {"squares:stones=20", 20}, {"trianon:stones=10", 10},
                 {"triples:stones=20", 20}, {"hip:size=9,stones=30", 30}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game *game = testing_game(cases[i].spec, NULL, NULL);
        char first[POSITION_TEXT], position[POSITION_TEXT];
        bool varies = false;
        for (uint64_t seed = 0; seed < 5; seed++) {
            State state;
            game->ops->start(game, &state, &(Rng){seed});
            game->ops->format_position(game, &state, position);
            int counts[2] = {0, 0};
            for (const char *sign = position; *sign; sign++)
                counts[*sign == 'O'] += *sign == 'X' || *sign == 'O';
            assert_true(counts[0] == cases[i].stones && counts[1] == cases[i].stones);
            TwinView view;
            hip_twin.look(game, position, &view);
            assert_true(view.to_move == 0 && !view.outcome.scores[0] && !view.outcome.scores[1]);
            if (seed == 0)
                memcpy(first, position, sizeof first);
            varies |= strcmp(first, position) != 0;
        }
        assert_true(game->has_random_start && varies);
        game_close(game);
    }
}

// The 3x3 board has 8 lines, so 2 * 8 * 20 - 12 of the 84 * 20 ways to put three stones each fail.
TEST(every_start_is_equally_likely) {
    enum { BOARDS = 19683, STARTS = 84 * 20 - (2 * 8 * 20 - 12), EACH = 20 };
    Game *game = testing_game("trianon:size=3,stones=3", NULL, NULL);
    int seen[BOARDS] = {0}, distinct = 0;
    Rng rng = rng_stream(1, 0, 0);
    for (int i = 0; i < STARTS * EACH; i++) {
        State state;
        Picture picture = {0};
        game->ops->start(game, &state, &rng);
        game->ops->draw(game, &state, &picture);
        int board = 0;
        for (int cell = 0; cell < game->cells; cell++)
            board = 3 * board + picture.cells[cell].piece;
        distinct += seen[board]++ == 0;
    }
    double chi_squared = 0;
    for (int board = 0; board < BOARDS; board++)
        chi_squared += seen[board] ? pow(seen[board] - EACH, 2) / EACH : 0;
    assert_int_equal(distinct, STARTS);
    assert_near(chi_squared, STARTS - 1, 4 * sqrt(2 * STARTS));
    game_close(game);
}

TEST(specs_have_one_spelling) {
    every_game_assert_spelled("Hip:size=7x7,cube=false,stones=0", "hip:size=7");
    every_game_assert_spelled("hip:cube=true", "hip:size=4,cube=true");
    every_game_assert_spelled("trianon", "trianon:size=5");
    every_game_assert_spelled("triples:stones=2,size=6x4", "triples:size=6x4,stones=2");
}

TEST(what_cannot_be_is_refused) {
    every_game_assert_refused("hip:size=7,cube=true", NULL, "one number from 2 to 6");
    every_game_assert_refused("hip:size=3x4,cube=true", NULL, "one number from 2 to 6");
    every_game_assert_refused("triples:cube=true", NULL, "unknown parameter");
    every_game_assert_refused("hip:size=4,stones=8", NULL, "use 7 or fewer");
    every_game_assert_refused("trianon:stones=11", NULL, "found no way");
    every_game_assert_refused("hip", "XXOO/XXOO x", "both have a losing pattern");
    every_game_assert_refused("hip", "XY/.. x", "allowed: one of .XO");
    every_game_assert_illegal("hip", "a1 a1", "a1 is taken");
    every_game_assert_illegal("hip", "h1", "a cell from a1 to g7");
    every_game_assert_illegal("hip", "a1.1", "after the cell");
    every_game_assert_illegal("hip:cube=true", "a1", "a cell from a1.1 to d4.4");
    every_game_assert_illegal("trianon", "a1 b2 a3 c2 a5 e5", "already over");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_have_the_known_numbers_of_squares),
        cmocka_unit_test(six_by_six_has_24_drawn_boards),
        cmocka_unit_test(a_run_scores_once_for_each_three_stones),
        cmocka_unit_test(a_lost_game_shows_the_fatal_pattern),
        cmocka_unit_test(random_starts_have_their_stones_and_no_pattern),
        cmocka_unit_test(every_start_is_equally_likely),
        cmocka_unit_test(specs_have_one_spelling),
        cmocka_unit_test(what_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
