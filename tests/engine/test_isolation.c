#include "engine/terms.h"
#include "tests/engine/every_game.h"
#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

TEST(bad_positions_and_moves_are_explained) {
    every_game_assert_refused("isolation", "RxR/xxx/xxB r", "a second R");
    every_game_assert_refused("isolation", "xxx/xxx/xxB r", "red places its pawn first");
    every_game_assert_refused("isolation", "Rxx/xxx/xxx r", "blue must place");
    every_game_assert_refused("isolation", "xxx/xxx/xxx b", "red must place");
    every_game_assert_illegal("isolation", "a1 a1", "has a pawn on it");
    every_game_assert_illegal("isolation", "a1 c2 b3 a1", "is a hole");
    every_game_assert_illegal("isolation", "a1 c2 a2", "a knight's move away");
    every_game_assert_illegal("isolation:reach=queen", "a1 c3 d4", "only free tiles between");
    every_game_assert_illegal("isolation", "a1b2", "after the cell");
}

enum { FAR = 1000 };

// The steps to each free tile, by the twin: a pawn is put on each tile that was reached, in turn.
static void count_steps(const Game *game, const State *state, int seat, int steps[MAX_CELLS]) {
    char position[POSITION_TEXT], moved[POSITION_TEXT];
    int queue[MAX_CELLS + 1] = {NOBODY}, count = 1;
    TwinView view;
    game->ops->format_position(game, state, position);
    *twin_side(position) = "rb"[seat];
    for (int cell = 0; cell < game->cells; cell++)
        steps[cell] = FAR;
    for (int next = 0; next < count; next++) {
        int from = queue[next];
        char move[MOVE_TEXT] = "";
        memcpy(moved, position, sizeof moved);
        if (from != NOBODY) {
            twin_write(game, twin_spot(game, from), move);
            isolation_twin.play(game, moved, move);
            *twin_side(moved) = "rb"[seat];
        }
        isolation_twin.look(game, moved, &view);
        for (int i = 0; i < view.count; i++) {
            Spot spot = twin_read(&(const char *){view.moves[i]});
            int cell = spot.y * game->columns + spot.x;
            if (steps[cell] == FAR) {
                steps[cell] = from == NOBODY ? 1 : steps[from] + 1;
                queue[count++] = cell;
            }
        }
    }
}

static const char *const names[] = {"own", "own2", "own_area", "own_territory", "shared"};

static double measure(const Game *game, const State *state, int seat, const char *name) {
    Term term;
    assert_true(terms_find(game, name, &term));
    return term_value(&term, game, state, seat);
}

static void check_terms(const Game *game, const State *state, int seat) {
    int own[MAX_CELLS] = {0}, other[MAX_CELLS] = {0}, wanted[COUNT_OF(names)] = {0};
    count_steps(game, state, seat, own);
    count_steps(game, state, !seat, other);
    for (int cell = 0; cell < game->cells; cell++) {
        wanted[0] += own[cell] == 1;
        wanted[1] += own[cell] <= 2;
        wanted[2] += own[cell] < FAR;
        wanted[3] += own[cell] < other[cell];
        wanted[4] += own[cell] == 1 && other[cell] == 1;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_near(measure(game, state, seat, names[i]), wanted[i], 0);
}

TEST(the_terms_follow_the_pawns_reach) {
    static const char *const specs[] = {"isolation",
                                        "isolation:size=7x7,reach=queen",
                                        "isolation:size=13x6,reach=queen",
                                        "isolation:size=3",
                                        "isolation:size=8x8",
                                        "isolation:size=5x14,reach=king"};
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Game *game = every_game_open(specs[i], i % 2);
        for (int sample = 0; sample < SAMPLES(60); sample++) {
            State state;
            testing_random_position(game, sample, &rng, &state);
            check_terms(game, &state, rng_below(&rng, 2));
        }
        game_close(game);
    }
}

// Isola's pawns reach as kings do here, and its positions read the same.
TEST(isolas_terms_are_those_of_kings) {
    static const char *const sizes[] = {"8x6", "3", "8", "5x14"};
    Rng rng = rng_stream(2, 0, 0);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char spec[64], position[POSITION_TEXT];
        snprintf(spec, sizeof spec, "isola:size=%s", sizes[i]);
        Game *isola = every_game_open(spec, i % 2);
        snprintf(spec, sizeof spec, "isolation:size=%s,reach=king", sizes[i]);
        Game *kings = every_game_open(spec, i % 2);
        for (int sample = 0; sample < SAMPLES(60); sample++) {
            State state, same;
            Error error;
            testing_random_position(isola, sample, &rng, &state);
            isola->ops->format_position(isola, &state, position);
            assert_true(kings->ops->parse_position(kings, position, &same, &error));
            int seat = rng_below(&rng, 2);
            for (size_t j = 0; j < COUNT_OF(names); j++)
                assert_near(measure(isola, &state, seat, names[j]),
                            measure(kings, &same, seat, names[j]), 0);
        }
        game_close(isola);
        game_close(kings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_positions_and_moves_are_explained),
        cmocka_unit_test(the_terms_follow_the_pawns_reach),
        cmocka_unit_test(isolas_terms_are_those_of_kings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
