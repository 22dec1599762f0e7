// The mobility player on Isola beside the reference numbers and the article's games.
#include <math.h>

#include "tests/support/testing.h"

static int find_best(const Analysis *analysis, Move move) {
    for (int i = 0; i < analysis->best_count; i++)
        if (analysis->best[i] == move)
            return i;
    return -1;
}

// Plays the next of the blank-separated moves in *text, which it moves past; false at the end.
static bool next_move(const Game *game, const State *state, char **text, Move *move) {
    Error error;
    const char *word = strsep(text, " ");
    require(!word || game_parse_move(game, state, word, move, &error), "%s", error.message);
    return word;
}

// One of the article's five strategies.
static Player *article_player(const Game *game, int strategy, int depth) {
    static const char *const weights[] = {"own=0,opp=0", "own=2,opp=1", "own=1,opp=2",
                                          "own=2,opp=1,switch=22", "own=1,opp=2,switch=22"};
    char spec[64];
    snprintf(spec, sizeof spec, "mobility:%s,depth=%d", weights[strategy - 1], depth);
    return testing_player(game, spec);
}

TEST(every_reference_value_and_set_of_best_moves_is_found) {
    int count = 0;
    for (DataRows rows = rows_open("isola-search.tsv"); rows_next(&rows); count++) {
        State state;
        Game *game = testing_game("isola", rows.fields[0], &state);
        char spec[64], value[16];
        snprintf(spec, sizeof spec, "mobility:own=%s,opp=%s,depth=%s", rows.fields[1],
                 rows.fields[2], rows.fields[3]);
        Player *player = testing_player(game, spec);
        Analysis analysis;
        testing_analyze(player, &state, &analysis);
        snprintf(value, sizeof value, "%g", analysis.value);
        assert_string_equal(analysis.kind == VALUE_WIN    ? "win"
                            : analysis.kind == VALUE_LOSS ? "loss"
                                                          : value,
                            rows.fields[4]);
        int listed = 0;
        for (Move move; next_move(game, &state, &rows.fields[5], &move); listed++)
            require(find_best(&analysis, move) >= 0, "%s misses a move in %s", spec,
                    rows.fields[0]);
        assert_int_equal(analysis.best_count, listed);
        player_close(player);
        game_close(game);
    }
    assert_int_equal(count, 300);
}

TEST(it_may_choose_every_move_of_the_published_games) {
    int plies = 0;
    for (DataRows rows = rows_open("published-games.tsv"); rows_next(&rows);) {
        if (strncmp(rows.fields[0], "isola", 5) != 0)
            continue;
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        Player *player = article_player(game, 3, 3);
        for (Move move; next_move(game, &state, &rows.fields[1], &move); plies++) {
            Analysis analysis;
            testing_analyze(player, &state, &analysis);
            require(find_best(&analysis, move) >= 0, "%s: ply %d", game->spec, plies);
            game->ops->play(game, &state, move);
        }
        player_close(player);
        game_close(game);
    }
    assert_int_equal(plies, 9 + 26);
}

static void check_win_rate(const DataRows *rows) {
    char spec[32];
    snprintf(spec, sizeof spec, "isola:size=%s", rows->fields[0]);
    Game *game = testing_game(spec, NULL, NULL);
    int depths[] = {(int)rows_number(rows, 2), (int)rows_number(rows, 4)};
    Player *players[] = {article_player(game, (int)rows_number(rows, 1), depths[0]),
                         article_player(game, (int)rows_number(rows, 3), depths[1])};
    int depth = depths[0] > depths[1] ? depths[0] : depths[1];
    int games = depth == 5 ? 20 + SAMPLES(80) : SAMPLES(depth == 3 ? 1000 : 5000);
    double wins = 0, plies = 0, squares = 0;
    for (int number = 0; number < games; number++) {
        Line line;
        wins += testing_play(game, players, (uint64_t)number, &line).winner == 0;
        plies += line.count;
        squares += line.count * line.count;
    }
    double their_wins = rows_number(rows, 5), their_games = rows_number(rows, 6);
    double pooled = (wins + their_wins) / (games + their_games), mean = plies / games;
    double z_4 = 4 * sqrt(1.0 / games + 1 / their_games);
    assert_near(wins / games, their_wins / their_games, z_4 * sqrt(pooled * (1 - pooled)));
    assert_near(mean, rows_number(rows, 7), z_4 * sqrt(squares / games - mean * mean) + 0.005);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(win_rates_and_lengths_are_within_sampling_error) {
    int count = 0;
    for (DataRows rows = rows_open("isola-win-rates.tsv"); rows_next(&rows); count++)
        check_win_rate(&rows);
    assert_int_equal(count, 41);
}

static void check_uniform(const Game *game, const State *state, const char *spec, Rng *rng) {
    Player *player = testing_player(game, spec);
    Analysis analysis;
    testing_analyze(player, state, &analysis);
    int counts[MAX_MOVES] = {0}, each = 40, freedom = analysis.best_count - 1;
    Rng before = *rng;
    for (int i = 0; i < each * analysis.best_count; i++) {
        int index = find_best(&analysis, testing_choose(player, state, rng));
        require(index >= 0, "%s chose a move that is not among its best", spec);
        counts[index]++;
    }
    double chi_square = 0;
    for (int i = 0; i < analysis.best_count; i++)
        chi_square += pow(counts[i] - each, 2) / each;
    require(chi_square <= freedom + 6 * sqrt(2 * freedom) + 8, "%s: chi-square %g over %d moves",
            spec, chi_square, analysis.best_count);
    assert_int_equal(rng->counter == before.counter, analysis.best_count == 1);
    player_close(player);
}

TEST(ties_are_broken_uniformly_and_only_ties_draw_from_the_stream) {
    static const char *const games[] = {"isola:size=5x5", "isola:size=4x4,starts=fixed"};
    static const char *const players[] = {"mobility", "mobility:own=0,opp=0", "mobility:depth=2",
                                          "mobility:depth=3", "mobility:own=1,opp=2,depth=4"};
    Rng rng = rng_stream(1, 0, 0);
    for (int i = 0; i < SAMPLES(200); i++) {
        State state;
        Game *game = testing_game(games[i % 2], NULL, NULL);
        testing_random_position(game, rng_below(&rng, 16), &rng, &state);
        check_uniform(game, &state, players[i % 5], &rng);
        game_close(game);
    }
}

TEST(a_depth_past_the_end_of_the_game_costs_nothing_more) {
    State state;
    Game *game = testing_game("isola:size=4x3,starts=fixed", NULL, &state);
    Analysis analyses[2];
    for (int i = 0; i < 2; i++) {
        Player *player = testing_player(game, i ? "mobility:depth=256" : "mobility:depth=11");
        testing_analyze(player, &state, &analyses[i]);
        player_close(player);
    }
    assert_int_not_equal(analyses[0].kind, VALUE_NUMBER);
    assert_int_equal(analyses[1].kind, analyses[0].kind);
    assert_int_equal(analyses[1].nodes, analyses[0].nodes);
    game_close(game);
}

TEST(a_limit_replaces_the_depth_and_a_stop_ends_any_search) {
    State state;
    Game *game = testing_game("isola:size=16x16", NULL, &state);
    Player *deep = testing_player(game, "mobility:depth=200");
    Player *shallow = testing_player(game, "mobility:depth=3");
    Analysis wanted, seen = {0};
    testing_analyze(shallow, &state, &wanted);
    atomic_bool stop = false;
    Rng rng = rng_stream(1, 0, 0);
    Turn turn = {&state, &state, &wanted.line, &rng, &stop, {.depth = 3}};
    deep->ops->analyze(deep, &turn, &seen);
    assert_memory_equal(&seen, &wanted, sizeof seen);

    stop = true;
    turn.limits.depth = 0;
    Error error;
    Move move;
    char text[MOVE_TEXT];
    assert_true(player_begin(deep, 0, 1, &stop, &error));
    assert_int_equal(deep->ops->choose(deep, &turn, &move, &error), TERMINATION_NORMAL);
    game->ops->format_move(game, move, text);
    assert_true(game_parse_move(game, &state, text, &move, &error));
    player_close(deep);
    player_close(shallow);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_value_and_set_of_best_moves_is_found),
        cmocka_unit_test(it_may_choose_every_move_of_the_published_games),
        cmocka_unit_test(win_rates_and_lengths_are_within_sampling_error),
        cmocka_unit_test(ties_are_broken_uniformly_and_only_ties_draw_from_the_stream),
        cmocka_unit_test(a_depth_past_the_end_of_the_game_costs_nothing_more),
        cmocka_unit_test(a_limit_replaces_the_depth_and_a_stop_ends_any_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
