// Each game's terms against plain counts on its picture.
#include "engine/terms.h"
#include "tests/engine/every_game.h"
#include "tests/support/testing.h"

static double value_of(const Game *game, const State *state, int seat, const char *name) {
    Term term;
    require(terms_find(game, name, &term), "%s has no %s", game->spec, name);
    return term_value(&term, game, state, seat);
}

static int holder_at(const Game *game, const State *state, int x, int y) {
    enum { OFF_BOARD = -2 };
    return x < 0 || x >= game->columns || y < 0 || y >= game->rows
               ? OFF_BOARD
               : game->ops->holder(game, state, y * game->columns + x);
}

static void check_connect4(const Game *game, const State *state, int seat) {
    static const int dx[] = {1, 0, 1, 1}, dy[] = {0, 1, 1, -1};
    bool is_threat[MAX_CELLS] = {false};
    int lines = 0, threats = 0, timely = 0, centre = 0;
    for (int i = 0; i < 4 * game->cells; i++) {
        int own = 0, empty = 0, gap = 0;
        for (int k = 0; k < 4; k++) {
            int x = i / 4 % game->columns + k * dx[i % 4],
                y = i / 4 / game->columns + k * dy[i % 4];
            own += holder_at(game, state, x, y) == seat;
            if (holder_at(game, state, x, y) == NOBODY) {
                empty++;
                gap = y * game->columns + x;
            }
        }
        lines += own + empty == 4;
        is_threat[gap] |= own == 3 && empty == 1;
    }
    for (int cell = 0; cell < game->cells; cell++) {
        int x = cell % game->columns, y = cell / game->columns;
        int inward = x < game->columns - 1 - x ? x : game->columns - 1 - x;
        int nearness = 2 + inward - (game->columns - 1) / 2;
        threats += is_threat[cell];
        timely += is_threat[cell] && y % 2 == seat;
        centre += holder_at(game, state, x, y) == seat && nearness > 0 ? nearness : 0;
    }
    assert_near(value_of(game, state, seat, "own_lines"), lines, 0);
    assert_near(value_of(game, state, seat, "own_threats"), threats, 0);
    assert_near(value_of(game, state, seat, "own_timely"), timely, 0);
    assert_near(value_of(game, state, !seat, "opp_centre"), centre, 0);
}

static void check_othello(const Game *game, const State *state, int seat) {
    int corners = 0, risky = 0, frontier = 0, last = game->columns - 1;
    for (int cell = 0; cell < game->cells; cell++) {
        int x = cell % game->columns, y = cell / game->columns;
        if (holder_at(game, state, x, y) != seat)
            continue;
        bool by_empty = false, by_corner = false;
        for (int i = 0; i < 9; i++) {
            int near_x = x + i % 3 - 1, near_y = y + i / 3 - 1;
            bool is_empty = holder_at(game, state, near_x, near_y) == NOBODY;
            by_empty |= is_empty;
            by_corner |= is_empty && near_x % last == 0 && near_y % last == 0;
        }
        corners += x % last == 0 && y % last == 0;
        risky += by_corner;
        frontier += by_empty;
    }
    assert_near(value_of(game, state, seat, "own_corners"), corners, 0);
    assert_near(value_of(game, state, seat, "own_risky"), risky, 0);
    assert_near(value_of(game, state, seat, "own_frontier"), frontier, 0);
}

static void check_position(const Game *game, const State *state, Rng *rng) {
    if (game_is_over(state))
        return;
    int seat = rng_below(rng, game->players);
    Picture picture = {0};
    game->ops->draw(game, state, &picture);
    for (int cell = 0; cell < game->cells; cell++) {
        bool is_held = game->ops->holder(game, state, cell) != NOBODY;
        assert_true(game->ops->conceal ? is_held <= (picture.cells[cell].piece != 0)
                                       : is_held == (picture.cells[cell].piece != 0));
    }
    if (strstr(game->spec, "connect4"))
        check_connect4(game, state, seat);
    if (strstr(game->spec, "othello"))
        check_othello(game, state, seat);
}

TEST(terms_agree_with_plain_counts) {
    every_game_check(check_position, 7);
}

TEST(small_positions_have_the_terms_that_can_be_counted_by_eye) {
    static const struct {
        const char *spec, *position, *term;
        double value;
    } cases[] = {
        {"hip", "O.O/X../XX. o", "own", 4},
        {"hip", "O.O/X../XX. o", "opp_patterns", 3},
        {"hip", "O.O/X../XX. o", "opp_completing", 1},
        {"hip", "O.O/X../XX. o", "own_reserve", 1},
        {"hip", "O.O/X../XX. o", "opp", 3},
        {"hip", "O.O/X../XX. o", "opp_warned", 2},
        {"hip", "O.O/X../XX. o", "ply", 5},
        {"dujoku:colours=2,reach=rook", ".../.../.R. 2", "own_open", 5},
        {"dujoku:colours=2,reach=rook", ".../.../.R. 2", "opp_colours", 2},
        {"dujoku:colours=2,reach=rook", ".R./.../... 2", "opp_cells", 1},
        {"dujoku:colours=2,reach=rook", "../.R 2", "own_private", 0},
        {"dujoku:colours=2,reach=rook", "../.R 2", "opp_private", 1},
        {"dujoku:players=3,colours=1", ".../.../... 1", "opp", 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        State state;
        Game *game = testing_game(cases[i].spec, cases[i].position, &state);
        double value = value_of(game, &state, state.to_move, cases[i].term);
        require(value == cases[i].value, "%s in %s is %g", cases[i].term, cases[i].position, value);
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_agree_with_plain_counts),
        cmocka_unit_test(small_positions_have_the_terms_that_can_be_counted_by_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
