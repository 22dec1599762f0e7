// Games from the CodeCup 2025 test competitions. They state no licence, so they are not in this
// project, and the test is skipped without them.
#include <unistd.h>

#include "tests/support/testing.h"

enum { POSITION, MOVES, SCORES, POINTS = SCORES + 2 };

static const char path[] = SOURCE_DIR "/../shared/reference/box-codecup-games.tsv";

TEST(competition_games_get_their_official_points) {
    if (access(path, R_OK) != 0)
        skip();
    int games = 0;
    for (DataRows rows = {.file = fopen(path, "r")}; rows_next(&rows); games++) {
        State state;
        Game *game = testing_game("box", rows.fields[POSITION], &state);
        Line line = {.count = 0};
        Error error;
        require(game_play_text(game, &state, rows.fields[MOVES], &line, &error), "%s",
                error.message);
        assert_true(game_is_over(&state));
        Outcome outcome = game->ops->outcome(game, &state);
        for (int seat = 0; seat < 2; seat++) {
            assert_int_equal(outcome.scores[seat], rows_number(&rows, SCORES + seat));
            assert_int_equal(outcome.points[seat], rows_number(&rows, POINTS + seat));
        }
        game_close(game);
    }
    assert_int_equal(games, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(competition_games_get_their_official_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
