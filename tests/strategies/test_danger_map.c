#include <math.h>

#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

// The twin of the Hip map works from a list of patterns that it finds by distances alone.
typedef struct {
    const Game *game;
    int size, count, cells[1024][4];
} Patterns;

static int distance_squared(Spot a, Spot b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

static bool share_a_line(Spot a, Spot b, Spot c) {
    return (a.x == b.x && a.x == c.x) || (a.y == b.y && a.y == c.y) ||
           (a.x + a.y == b.x + b.y && a.x + a.y == c.x + c.y) ||
           (a.x - a.y == b.x - b.y && a.x - a.y == c.x - c.y);
}

static void add_patterns_from(Patterns *patterns, int a, int b, int c) {
    const Game *game = patterns->game;
    Spot p = twin_spot(game, a), q = twin_spot(game, b), r = twin_spot(game, c);
    if (patterns->size == 3 && share_a_line(p, q, r))
        memcpy(patterns->cells[patterns->count++], (int[4]){a, b, c}, sizeof(int[4]));
    int side = distance_squared(p, q);
    if (patterns->size == 3 || distance_squared(p, r) != side || distance_squared(q, r) != 2 * side)
        return;
    for (int d = c + 1; d < game->cells; d++) {
        Spot s = twin_spot(game, d);
        if (distance_squared(q, s) == side && distance_squared(r, s) == side &&
            distance_squared(p, s) == 2 * side)
            memcpy(patterns->cells[patterns->count++], (int[4]){a, b, c, d}, sizeof(int[4]));
    }
}

static void find_patterns(const Game *game, Patterns *patterns) {
    *patterns = (Patterns){.game = game, .size = game->spec[0] == 'h' ? 4 : 3};
    for (int a = 0; a < game->cells; a++)
        for (int b = a + 1; b < game->cells; b++)
            for (int c = b + 1; c < game->cells; c++)
                add_patterns_from(patterns, a, b, c);
}

// For each empty cell: 1 if it completes a pattern of this piece, else 2 if it is warned, else 0.
static void find_dangers(const Patterns *patterns, const Picture *board, int piece, int *dangers) {
    memset(dangers, 0, sizeof(int[MAX_CELLS]));
    for (int i = 0; i < patterns->count; i++) {
        int own = 0, lacking = 0;
        for (int k = 0; k < patterns->size; k++) {
            own += board->cells[patterns->cells[i][k]].piece == piece;
            lacking += board->cells[patterns->cells[i][k]].piece == 0;
        }
        for (int k = 0; k < patterns->size && own + lacking == patterns->size && lacking <= 2;
             k++) {
            int cell = patterns->cells[i][k];
            if (!board->cells[cell].piece && dangers[cell] != 1)
                dangers[cell] = lacking;
        }
    }
}

static double plain_rating(int level, int own, int other) {
    double rating = own == 1 ? -2 : 0;
    if (level >= 1 && other == 1)
        rating -= 1;
    if (level == 2 && own == 2)
        rating = fmin(rating, -1.5);
    return level == 2 && other == 2 ? fmin(rating, -0.5) : rating;
}

static int tie_cost(const Patterns *patterns, Picture board, int piece, int cell) {
    int dangers[MAX_CELLS], cost = 0;
    board.cells[cell].piece = (uint8_t)piece;
    find_dangers(patterns, &board, piece, dangers);
    for (int other = 0; other < patterns->game->cells; other++)
        cost += dangers[other] == 1 ? 1000 : dangers[other] == 2;
    return cost;
}

static void compare_with_twin(const Patterns *patterns, const State *state, int level,
                              const Analysis *analysis) {
    const Game *game = patterns->game;
    Picture board = {0};
    game->ops->draw(game, state, &board);
    int own[MAX_CELLS], other[MAX_CELLS], piece = state->to_move + 1, found = 0;
    find_dangers(patterns, &board, piece, own);
    find_dangers(patterns, &board, 3 - piece, other);
    double merits[MAX_CELLS], top = -INFINITY;
    for (int cell = 0; cell < game->cells; cell++) {
        merits[cell] = -INFINITY;
        assert_int_equal(isnan(analysis->maps[0].values[cell]) != 0, board.cells[cell].piece != 0);
        if (board.cells[cell].piece)
            continue;
        double rating = plain_rating(level, own[cell], other[cell]);
        assert_near(analysis->maps[0].values[cell], rating, 0);
        merits[cell] = 1e6 * rating - (level == 2 ? tie_cost(patterns, board, piece, cell) : 0);
        top = fmax(top, merits[cell]);
    }
    for (int cell = 0; cell < game->cells; cell++)
        if (merits[cell] == top)
            assert_int_equal(analysis->best[found++], cell);
    assert_int_equal(analysis->best_count, found);
    assert_near(analysis->value, analysis->maps[0].values[analysis->best[0]], 0);
}

static Player *open_level(const Game *game, int level) {
    char spec[32];
    snprintf(spec, sizeof spec, "danger-map:level=%d", level);
    return testing_player(game, spec);
}

TEST(the_hip_map_agrees_with_its_twin) {
    static const char *const specs[] = {"hip:stones=4", "hip:size=9x8,stones=8", "trianon",
                                        "hip:size=3,cube=true", "trianon:size=7x4"};
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(specs) * 3; i++) {
        Game *game = testing_game(specs[i / 3], NULL, NULL);
        Player *player = open_level(game, (int)i % 3);
        Patterns patterns;
        find_patterns(game, &patterns);
        for (int round = 0; round < SAMPLES(3); round++) {
            State state;
            Analysis analysis;
            for (testing_random_position(game, 4, &rng, &state); !game_is_over(&state);) {
                testing_analyze(player, &state, &analysis);
                compare_with_twin(&patterns, &state, (int)i % 3, &analysis);
                game->ops->play(game, &state, testing_choose(player, &state, &rng));
            }
        }
        player_close(player);
        game_close(game);
    }
}

typedef struct {
    double games, first_wins, plies, plies_squared;
} Series;

static Series play_series(const Game *game, const char *first, const char *second, int games) {
    Player *players[] = {testing_player(game, first), testing_player(game, second)};
    Series series = {.games = games};
    for (int i = 0; i < games; i++) {
        Line line;
        series.first_wins += testing_play(game, players, (uint64_t)i, &line).winner == 0;
        series.plies += line.count;
        series.plies_squared += line.count * line.count;
    }
    player_close(players[0]);
    player_close(players[1]);
    return series;
}

TEST(hip_win_rates_are_the_reference_ones) {
    Game *game = testing_game("hip:size=7", NULL, NULL);
    for (DataRows rows = rows_open("hip-win-rates.tsv"); rows_next(&rows);) {
        Series ours = play_series(game, rows.fields[0], rows.fields[1], SAMPLES(4000));
        double wins = rows_number(&rows, 2), games = rows_number(&rows, 3);
        double pooled = (wins + ours.first_wins) / (games + ours.games);
        double weight = 1 / games + 1 / ours.games, mean = ours.plies / ours.games;
        assert_near(ours.first_wins / ours.games, wins / games,
                    4 * sqrt(pooled * (1 - pooled) * weight));
        assert_near(mean, rows_number(&rows, 4),
                    4 * sqrt((ours.plies_squared / ours.games - mean * mean) * weight));
    }
    game_close(game);
}

static double rating_in(const char *spec, const char *position, int level, int plane, int cell) {
    State state;
    Game *game = testing_game(spec, position, &state);
    Player *player = open_level(game, level);
    Analysis analysis;
    testing_analyze(player, &state, &analysis);
    player_close(player);
    game_close(game);
    return analysis.maps[plane].values[cell];
}

TEST(isola_rates_exits) {
    enum { STEPS, REMOVALS, A1 = 0, B2 = 5, A3 = 8, C3 = 10 };
    // After b2, red has a1 a2 b1 c3 and blue has c3: red takes c3 away and wins.
    static const char cornered[] = "..xB/xx../Rx.. r", open[] = "xxxB/xxxx/Rxxx r";
    assert_near(rating_in("isola", cornered, 0, STEPS, B2), 3, 0);
    assert_near(rating_in("isola", cornered, 1, REMOVALS, C3), 100, 0);
    assert_true(isnan(rating_in("isola", cornered, 1, STEPS, C3)));
    // The centre keeps 8 exits if d2 goes, which leaves blue with 2.
    assert_near(rating_in("isola", open, 1, STEPS, B2), 8 - 2, 0);
    assert_near(rating_in("isola", open, 1, REMOVALS, A3), 7 - 3, 0);
    // On b2 without a1, red's exits a2 and b1 lead to each other, and c3, blue's too, nowhere.
    assert_near(rating_in("isola", cornered, 2, REMOVALS, A1), 5 - 1, 0);
}

TEST(isolation_rates_exits) {
    enum { B1 = 1, A2 = 4, B2 = 5 };
    static const char spec[] = "isolation:reach=king", apart[] = "xxxB/xxxx/Rxxx r";
    // On b2 red has every neighbour but the hole on a1, and blue has c3 c2 d2.
    assert_near(rating_in(spec, apart, 0, 0, B2), 7, 0);
    assert_near(rating_in(spec, apart, 1, 0, B2), 7 - 3, 0);
    // From a2, red's a3 b3 lead on to 1 and 2 tiles; blue's c3 leads on to 1.
    assert_near(rating_in(spec, "xxxB/x.../R... r", 2, 0, A2), 2 + 3 - 2, 0);
    // Blue's only exit is b2: red wins by taking it, and is stranded if it is its own only exit.
    assert_near(rating_in(spec, "..B./.x../Rx.. r", 1, 0, B2), 9999, 0);
    assert_near(rating_in(spec, "..B./.x../Rx.. r", 1, 0, B1), -9999, 0);
}

TEST(dujoku_rates_closed_moves) {
    enum { RED, BLUE, B1 = 1, B3 = 7 };
    // Red on b1 closes blue there, white's a2 c2 b3, and black's a1 c1 b2.
    static const char spec[] = "dujoku:colours=2", empty[] = ".../.../... 1";
    assert_near(rating_in(spec, empty, 0, RED, B1), -4, 0);
    assert_near(rating_in(spec, empty, 1, RED, B1), 3 - 4, 0);
    // It also leaves a3 and c3 to black, out of reach of every red move that white has left.
    assert_near(rating_in(spec, empty, 2, RED, B1), 3 - 4 - 2, 0);
    // Only blue is left on b3. There it closes white's a2 c2 b1 and black's c3 b2.
    assert_near(rating_in(spec, "R../.../... 1", 1, BLUE, B3), 2 - 3, 0);
    // With two opponents, each of their moves counts half.
    assert_near(rating_in("dujoku:colours=1,players=3", empty, 1, RED, 2), 4 / 2.0 - 2, 0);
}

TEST(each_level_of_our_own_maps_beats_the_one_below) {
    static const char *const games[] = {"isola", "isola:size=9x9", "dujoku:size=8x8,colours=4"};
    static const char *const ladder[] = {"random", "danger-map:level=0", "danger-map:level=1",
                                         "danger-map:level=2"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i], NULL, NULL);
        for (size_t rung = 1; rung < COUNT_OF(ladder); rung++) {
            Series higher = play_series(game, ladder[rung], ladder[rung - 1], 100);
            Series lower = play_series(game, ladder[rung - 1], ladder[rung], 100);
            require(higher.first_wins > lower.first_wins + 15, "%s on %s", ladder[rung], games[i]);
        }
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hip_map_agrees_with_its_twin),
        cmocka_unit_test(hip_win_rates_are_the_reference_ones),
        cmocka_unit_test(isola_rates_exits),
        cmocka_unit_test(isolation_rates_exits),
        cmocka_unit_test(dujoku_rates_closed_moves),
        cmocka_unit_test(each_level_of_our_own_maps_beats_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
