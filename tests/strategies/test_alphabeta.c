#include "strategies/alphabeta/guide.h"
#include "tests/strategies/perfect.h"
#include "tests/support/testing.h"

static const char *const small_games[] = {
    "isola:size=4x4",
    "isola:size=5x4,starts=fixed",
    "isola:size=3x3,starts=fixed",
    "isola:size=9x8",
    "hip:size=5",
    "hip:size=3,cube=true",
    "trianon:size=5",
    "squares:size=4",
    "triples:size=9",
    "dujoku:size=5x5",
    "dujoku:size=9x9,colours=2",
    "dujoku:size=4x4,reach=queen+bishop+knight",
};

static ValueKind kind_of(int perfect) {
    return perfect > 0 ? VALUE_WIN : perfect < 0 ? VALUE_LOSS : VALUE_DRAW;
}

// The result, and exactly the moves that win soonest or lose latest.
static void check_is_perfect(const Game *game, Player *player, const State *state) {
    Analysis analysis;
    testing_analyze(player, state, &analysis);
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    int value = perfect_value(game, state), found = 0;
    require(analysis.kind == kind_of(value), "%s %s: wrong result", game->spec, position);
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = 0; i < count; i++)
        if (perfect_move_value(game, state, moves[i]) == value)
            require(found < analysis.best_count && analysis.best[found++] == moves[i],
                    "%s %s: wrong moves", game->spec, position);
    assert_int_equal(analysis.best_count, found);
}

TEST(late_positions_are_played_perfectly) {
    static const char *const players[] = {"alphabeta:nodes=10000000,memory=1",
                                          "alphabeta:depth=20,memory=1"};
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(small_games); i++) {
        Game *game = testing_game(small_games[i], NULL, NULL);
        for (size_t j = 0; j < COUNT_OF(players); j++) {
            Player *player = testing_player(game, players[j]);
            for (int sample = 0; sample < SAMPLES(6); sample++) {
                State state;
                perfect_late_position(game, 8000, &rng, &state);
                check_is_perfect(game, player, &state);
            }
            player_close(player);
        }
        game_close(game);
    }
}

TEST(small_boards_are_solved) {
    static const char *const names[] = {"none", "unproven", "win", "draw", "loss"};
    int solved = 0;
    for (Rows rows = rows_open("solved.tsv"); rows_next(&rows);) {
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        if (game->cells < 16 || (game->cells == 16 && strstr(game->spec, "dujoku"))) {
            Player *player = testing_player(game, "alphabeta:nodes=1000000");
            Analysis analysis;
            testing_analyze(player, &state, &analysis);
            assert_string_equal(names[analysis.kind], rows.fields[1]);
            solved++;
            player_close(player);
        }
        game_close(game);
    }
    assert_int_equal(solved, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_positions_are_played_perfectly),
        cmocka_unit_test(small_boards_are_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
