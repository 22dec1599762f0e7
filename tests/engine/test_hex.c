// What Hex has beyond its rules, which the conformance suite holds against their twin.
#include "engine/terms.h"
#include "tests/support/testing.h"

static const char *const boards[] = {"hex:size=2", "hex:size=3x6", "hex:size=11", "hex:size=16",
                                     "hex:size=19"};

static void check_boards(void (*check)(const Game *game, const State *state, Rng *rng)) {
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        Game *game = testing_game(boards[i], NULL, NULL);
        for (int sample = 0; sample < SAMPLES(100); sample++) {
            State state;
            testing_random_position(game, rng_below(&rng, game->cells), &rng, &state);
            check(game, &state, &rng);
        }
        game_close(game);
    }
}

static void replay_told_moves(const Game *game, const State *start, Rng *rng) {
    static Move room[2][MAX_MOVES];
    MoveList told[2] = {{room[0]}, {room[1]}};
    int winner = game->ops->telling_playout(game, start, rng, told).winner, used[2] = {0, 0};
    State state = *start;
    while (!game_is_over(&state)) {
        int seat = state.to_move == 1;
        assert_true(used[seat] < told[seat].count);
        assert_true(game_is_legal(game, &state, room[seat][used[seat]]));
        game->ops->play(game, &state, room[seat][used[seat]++]);
    }
    assert_true(used[0] == told[0].count && used[1] == told[1].count);
    assert_int_equal(game->ops->outcome(game, &state).winner, winner);
}

TEST(a_playout_tells_a_whole_game_and_no_more) {
    check_boards(replay_told_moves);
}

// Bellman and Ford's shortest paths, where an empty cell costs 1 and an own stone nothing.
static int plain_missing(const Game *game, const State *state, int seat) {
    enum { FAR = 1000 };
    static const int steps[6][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}};
    int costs[MAX_CELLS], least = FAR;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        costs[cell] = FAR;
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < game->cells; cell++) {
            int x = cell % game->columns, y = cell / game->columns;
            int holder = game->ops->holder(game, state, cell), cost = (seat ? x : y) ? FAR : 0;
            for (int i = 0; i < 6; i++) {
                int u = x + steps[i][0], v = y + steps[i][1];
                if (u >= 0 && u < game->columns && v >= 0 && v < game->rows &&
                    costs[v * game->columns + u] < cost)
                    cost = costs[v * game->columns + u];
            }
            cost += holder == seat ? 0 : holder == NOBODY ? 1 : FAR;
            if (cost >= costs[cell])
                continue;
            costs[cell] = cost;
            changed = true;
            if ((seat ? x == game->columns - 1 : y == game->rows - 1) && cost < least)
                least = cost;
        }
    }
    return least;
}

static void check_missing(const Game *game, const State *state, Rng *rng) {
    int seat = rng_below(rng, 2);
    Term term;
    assert_true(terms_find(game, "own_missing", &term));
    assert_int_equal(term_value(&term, game, state, seat), plain_missing(game, state, seat));
}

TEST(the_missing_stones_are_a_shortest_path) {
    check_boards(check_missing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_playout_tells_a_whole_game_and_no_more),
        cmocka_unit_test(the_missing_stones_are_a_shortest_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
