// The exact values in Isola's evaluation, against plain searches.
#include "strategies/alphabeta/search_hooks.h"
#include "tests/strategies/perfect.h"
#include "tests/support/testing.h"

enum { COLUMNS = 7, ROWS = 4, WIDTH = COLUMNS + 1, WALL = 3, DEEP = 12 };

// Two regions of random tiles, on either side of a column of holes; `rows` may add rows of holes.
static void write_separated(char *text, int rows, int tiles, Rng *rng) {
    for (int i = 0; i < rows * WIDTH; i++)
        text[i] = i % WIDTH == COLUMNS ? '/' : '.';
    memcpy(text + rows * WIDTH - 1, rng_below(rng, 2) ? " r" : " b", sizeof " r");
    for (int placed = 0; placed < tiles + 2;) {
        int column = rng_below(rng, WALL) + placed % 2 * (WALL + 1);
        char *cell = &text[rng_below(rng, ROWS) * WIDTH + column];
        if (*cell == '.')
            *cell = "RBx"[placed < 2 ? placed : 2], placed++;
    }
}

// Whether the pawn at `pawn` can make that many steps, with a removal after each.
static bool lasts(char *text, int pawn, int steps, bool removal_first) {
    if (steps == 0)
        return true;
    bool has_tile = false;
    for (int cell = 0; cell < ROWS * WIDTH; cell++) {
        bool is_near = abs(cell % WIDTH - pawn % WIDTH) < 2 && abs(cell / WIDTH - pawn / WIDTH) < 2;
        bool is_own_side = (cell % WIDTH < WALL) == (pawn % WIDTH < WALL);
        if (text[cell] != 'x' || !(removal_first ? is_own_side : is_near))
            continue;
        has_tile = true;
        char sign = text[pawn];
        text[cell] = (char)(removal_first ? '.' : sign);
        text[pawn] = (char)(removal_first ? sign : 'x');
        bool does =
            removal_first ? lasts(text, pawn, steps, false) : lasts(text, cell, steps - 1, true);
        text[cell] = 'x';
        text[pawn] = sign;
        if (does != removal_first)
            return does;
    }
    return removal_first && has_tile;
}

static int plies_by_regions(char *text) {
    bool red_moves = text[strlen(text) - 1] == 'r';
    int mover = (int)(strchr(text, red_moves ? 'R' : 'B') - text);
    int other = (int)(strchr(text, red_moves ? 'B' : 'R') - text);
    int plies = 1;
    while (lasts(text, plies % 2 ? other : mover, plies / 2 + 1, plies % 2))
        plies++;
    return plies;
}

static int evaluate(const Game *game, const State *state) {
    uint64_t nodes = 0;
    return search_hooks_for(game)->evaluate(game, state, DEEP, &nodes);
}

TEST(separated_pawns_are_counted_out_exactly) {
    Rng rng = rng_stream(1, 0, 0);
    int longest = 0;
    for (int sample = 0; sample < SAMPLES(400); sample++) {
        char text[POSITION_TEXT];
        int tiles = 4 + sample % 16;
        write_separated(text, sample % 3 ? ROWS : 10, tiles, &rng);
        State state;
        Game *game = testing_game("isola", text, &state);
        if (!game_is_over(&state)) {
            int plies = plies_by_regions(text), sign = plies % 2 ? 1 : -1;
            require(evaluate(game, &state) == sign * (WIN - plies), "%s lasts %d", text, plies);
            if (tiles <= 7)
                assert_int_equal(perfect_value(game, &state), sign * (PERFECT_WIN - plies));
            longest = plies > longest ? plies : longest;
        }
        game_close(game);
    }
    assert_true(longest >= 7);
}

TEST(the_search_counts_out_large_regions) {
    State state;
    char text[POSITION_TEXT] = "xxx.xxx/xRx.xBx/xxx.xxx/xxx.xxx r";
    Game *game = testing_game("isola", text, &state);
    Player *player = testing_player(game, "alphabeta:nodes=20000");
    Analysis analysis;
    testing_analyze(player, &state, &analysis);
    int plies = plies_by_regions(text);
    assert_int_equal(analysis.kind, plies % 2 ? VALUE_WIN : VALUE_LOSS);
    game->ops->play(game, &state, analysis.line.moves[0]);
    game->ops->format_position(game, &state, text);
    assert_int_equal(plies_by_regions(text), plies - 1);
    player_close(player);
    game_close(game);
}

TEST(a_win_at_once_is_seen_under_both_rule_sets) {
    static const char *const games[] = {"isola:size=4x3", "isola:size=3x3,starts=fixed",
                                        "isola:size=4x4,starts=fixed"};
    Rng rng = rng_stream(2, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i], NULL, NULL);
        for (int sample = 0; sample < SAMPLES(2000); sample++) {
            State state, next;
            testing_random_position(game, rng_below(&rng, 12), &rng, &state);
            Move moves[MAX_MOVES];
            bool wins = false;
            for (int j = game->ops->moves(game, &state, moves); j-- > 0;) {
                game_copy(game, &next, &state);
                game->ops->play(game, &next, moves[j]);
                wins |= game_is_over(&next);
            }
            assert_int_equal(evaluate(game, &state) == WIN - 1, wins);
        }
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separated_pawns_are_counted_out_exactly),
        cmocka_unit_test(the_search_counts_out_large_regions),
        cmocka_unit_test(a_win_at_once_is_seen_under_both_rule_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
