#include "tests/engine/every_game.h"

#include "tests/support/testing.h"

// Beside each game's default: the smallest, the last of one word, and wide boards.
static const char *const variants[] = {
    "isola:size=3x3,starts=fixed",
    "isola:size=8x8",
    "isola:size=5x4,starts=fixed",
    "isola:size=13x5,starts=fixed",
    "isola:size=16x16",
    "isolation:size=3",
    "isolation:size=8x8,reach=queen",
    "isolation:size=3x16,reach=king",
    "isolation:size=13x5,reach=queen",
    "isolation:size=16",
    "hip:size=2",
    "hip:size=4",
    "hip:size=8,stones=8",
    "hip:size=13x5",
    "hip:size=16",
    "hip:size=3,cube=true",
    "hip:size=6,stones=10,cube=true",
    "squares:size=8,stones=5",
    "squares:size=6x11",
    "squares:size=3,cube=true",
    "trianon:size=3",
    "trianon:size=8,stones=4",
    "trianon:size=16",
    "triples:size=2x9",
    "triples:size=8,stones=6",
    "triples:size=16x5",
    "dujoku:size=2x2,colours=1",
    "dujoku:size=5x5,reach=queen+rook+queen+knight",
    "dujoku:size=8x8,reach=bishop+king",
    "dujoku:size=5x7,players=3",
    "dujoku:size=9x9,colours=2,reach=rook,players=3",
    "dujoku:size=16x5,colours=16",
    "connect4:size=4x4",
    "connect4:size=8x7",
    "connect4:size=4x15",
    "connect4:size=9x7",
    "othello:size=4",
    "othello:size=10",
    "hex:size=2",
    "hex:size=5x7",
    "hex:size=14",
    "hex:size=19",
};

const char *every_game_spec(int index) {
    for (int i = 0; game_catalog.at(i); i++)
        if (index-- == 0)
            return game_catalog.at(i)->name;
    return index < (int)COUNT_OF(variants) ? variants[index] : NULL;
}

Game *every_game_open(const char *spec, bool portable) {
    setenv("WINRATE_CPU", portable ? "portable" : "", 1);
    Game *game = testing_game(spec, NULL, NULL);
    unsetenv("WINRATE_CPU");
    return game;
}

static void check_games(Game *game, PositionCheck *check, int stride) {
    assert_in_range(game->state_size, 1, sizeof(State));
    Rng rng = rng_stream(1, 0, 0);
    for (int checks = 0; checks < SAMPLES(1500 / game->cells);) {
        State state;
        memset(&state, rng_below(&rng, 256), sizeof state); // no game may count on zeroes
        game->ops->start(game, &state, &rng);
        assert_false(game_is_over(&state));
        for (int ply = 0;; ply++) {
            assert_in_range(ply, 0, MAX_PLIES);
            game_deal(game, &state, &rng);
            if (game_is_over(&state) || rng_below(&rng, stride) == 0) {
                check(game, &state, &rng);
                checks++;
            }
            if (game_is_over(&state))
                break;
            game->ops->play(game, &state, game_random_move(game, &state, &rng));
        }
    }
    game_close(game);
}

void every_game_check(PositionCheck *check, int stride) {
    for (int i = 0; every_game_spec(i); i++)
        for (int portable = 0; portable < 2; portable++)
            check_games(every_game_open(every_game_spec(i), portable), check, stride);
}

void every_game_assert_refused(const char *spec, const char *position, const char *part) {
    Error error;
    State state;
    Game *game = game_open(spec, position, &error);
    assert_true(!game || (position && !game->ops->parse_position(game, position, &state, &error)));
    assert_contains(error.message, part);
    game_close(game);
}

void every_game_assert_illegal(const char *spec, const char *moves, const char *part) {
    State state;
    Game *game = testing_game(spec, NULL, &state);
    Error error;
    assert_false(game_play_text(game, &state, moves, &(Line){.count = 0}, &error));
    assert_contains(error.message, part);
    game_close(game);
}

void every_game_assert_spelled(const char *spec, const char *wanted) {
    Game *game = testing_game(spec, NULL, NULL);
    assert_string_equal(game->spec, wanted);
    game_close(game);
}
