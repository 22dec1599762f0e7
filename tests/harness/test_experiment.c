// From a config to its plan.
#include "tests/support/testing.h"

#include "harness/config/config.h"
#include "harness/plan/tables.h"

// These configs have ' for ".
static Plan *try_config(const char *config, const Overrides *overrides, Error *error) {
    g_autofree char *text = g_strdelimit(g_strdup(config), "'", '"');
    return plan_from_text("a.json", text, NULL, overrides, error);
}

// Returns the plan as made again from its stored rows, so every test checks those too.
static Plan *read_with(const char *config, const Overrides *overrides) {
    Error error;
    g_autoptr(Plan) first = try_config(config, overrides, &error);
    require(first, "%s", error.message);
    Plan *second = plan_from_stored(first, NULL, &(Overrides){0}, &error);
    require(second, "%s", error.message);
    assert_null(plan_describe_difference(first, second));
    assert_true(plan_hash(first) == plan_hash(second));
    return second;
}

static Plan *read_config(const char *config) {
    return read_with(config, &(Overrides){0});
}

// As "a v b; a v c; ".
static void check_lineups(const char *config, const char *wanted) {
    g_autoptr(Plan) plan = read_config(config);
    Error seen = {0};
    for (int number = 1; number <= plan->match_count; number++) {
        Match match = plan_match(plan, number);
        for (int i = 0; i < match.game->players; i++)
            error_append(&seen, "%s%s", match_label(&match, i),
                         i + 1 < match.game->players ? " v " : "; ");
    }
    assert_string_equal(seen.message, wanted);
}

TEST(every_setting_is_kept) {
    g_autoptr(Plan) plan = read_config(
        "{'$schema': 'x', 'name': 'n', 'description': 'd', 'seed': 18446744073709551615,"
        " 'game': 'isola', 'games_per_match': 3000000000, 'opening_plies': 1,"
        " 'players': {'deep': {'name': 'mobility', 'depth': 5.0}}, 'matches': ["
        " {'players': ['deep', 'random'], 'published': {'wins': 19, 'games': 20, 'seconds': 0.1}},"
        " {'players': ['deep', 'deep'], 'game': 'isola:size=5', 'games_per_match': 7,"
        "  'opening_plies': 0, 'expect': {'min_score': 0, 'max_score': 0.7, 'max_forfeits': 2,"
        "  'signature': '0.0.1:FEDCBA9876543210'}},"
        " {'players': ['random', 'deep'], 'seats': 'fixed',"
        "  'sprt': {'elo0': -1, 'elo1': 2.5, 'beta': 0.1, 'model': 'normalized'}}]}");
    const Series *series = plan_series(plan, 0);
    assert_string_equal(plan->name, "n");
    assert_string_equal(plan->description, "d");
    assert_true(plan->seed == UINT64_MAX);
    assert_contains(plan_entrant(plan, 0)->spec, "own=2,opp=1,depth=5");
    assert_true(series->games == 3000000000 && !series->rotate && series->opening_plies == 1);
    assert_true(series->published.wins == 19 && series->published.games == 20);
    assert_true(series->published.seconds == 0.1 && !expect_is_given(&series->expect));
    series++;
    assert_string_equal(plan_match(plan, 2).game->spec, "isola:size=5x5");
    assert_true(series->games == 7 && series->rotate && series->opening_plies == 0);
    assert_true(series->expect.has_min_score && series->expect.max_score == 0.7);
    assert_true(series->expect.max_forfeits == 2 && series->expect.signature == 0xfedcba9876543210);
    assert_string_equal(series->expect.signature_version, "0.0.1");
    series++;
    assert_true(series->has_sprt && !series->rotate && series->sprt.model == SPRT_NORMALIZED);
    assert_true(series->sprt.elo0 == -1 && series->sprt.elo1 == 2.5);
    assert_true(series->sprt.alpha == 0.05 && series->sprt.beta == 0.1);
    assert_ptr_equal(plan_match(plan, 3).game, plan_match(plan, 1).game);
}

#define PAIR "'players': ['random', 'random']"
#define SPRT "'sprt': {'elo0': 0, 'elo1': 5}"

TEST(an_sprt_has_only_its_own_limit) {
    static const struct {
        const char *top, *own;
        uint64_t flag, games;
    } cases[] = {
        {"", "", 0, 100},
        {"", "'game': 'dujoku:players=3', 'players': ['random', 'random', 'random']", 0, 120},
        {"'games_per_match': 9,", "", 0, 9},
        {"'games_per_match': 9,", "", 5, 5},
        {"'games_per_match': 9,", PAIR "," SPRT, 0, 0},
        {"'games_per_match': 9,", PAIR "," SPRT, 5, 5},
        {"", PAIR ", 'games_per_match': 8," SPRT, 0, 8},
        {SPRT ",", "", 0, 0},
        {SPRT ", 'games_per_match': 9,", "", 0, 9},
        {SPRT ",", PAIR ", 'sprt': null", 0, 100},
        {"'precision': 0.1,", "", 0, 0},
        {"'precision': 0.1,", PAIR ", 'precision': null", 0, 100},
        {"'precision': 0.1, 'games_per_match': 9,", PAIR ", 'precision': null", 0, 9},
        {SPRT ",", PAIR ", 'precision': null", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char config[512];
        snprintf(config, sizeof config, "{'game': 'isola', %s 'matches': [{%s}]}", cases[i].top,
                 *cases[i].own ? cases[i].own : PAIR);
        g_autoptr(Plan) plan =
            read_with(config, &(Overrides){.games = cases[i].flag, .has_seed = true});
        require(plan_series(plan, 0)->games == cases[i].games, "wrong games for %s", config);
        assert_int_equal(plan->seed, 0);
    }
}

#define FOUR "'players': {'a': 'random', 'b': 'random', 'c': 'random', 'd': 'random'}"

TEST(tournaments_seat_everybody_once) {
    check_lineups("{'game': 'isola', 'tournament': 'round-robin'," FOUR "}",
                  "a v b; a v c; a v d; b v c; b v d; c v d; ");
    check_lineups("{'game': 'isola', 'tournament': 'gauntlet'," FOUR "}", "a v b; a v c; a v d; ");
    check_lineups("{'game': 'dujoku:players=3', 'tournament': 'round-robin'," FOUR "}",
                  "a v b v c; a v b v d; a v c v d; b v c v d; ");
    check_lineups("{'game': 'dujoku:players=3', 'tournament': 'gauntlet'," FOUR "}",
                  "a v b v c; a v b v d; a v c v d; ");
    check_lineups("{'game': ['isola', 'hip'], 'tournament': 'gauntlet',"
                  " 'players': ['random', {'name': 'mcts', 'playouts': [9, 8]}]}",
                  "random v mcts:playouts=9; random v mcts:playouts=8; "
                  "random v mcts:playouts=9; random v mcts:playouts=8; ");
}

TEST(names_are_found_in_any_case_and_script) {
    check_lineups(
        "{'Game': 'ISOLA', 'players': {'\u03a9\u03bc': 'random', 'a': 'random',"
        " 'A': 'random', 'm': {'Name': 'Mobility', 'DEPTH': [1, 2]}}, 'matches': ["
        " {'players': ['\u03c9\u039c', 'RANDOM']}, {'players': ['A', 'a']},"
        " {'players': [' M ', 'm(depth=2)']}]}",
        "\u03a9\u03bc v random; A v a; m(depth=1) v m(depth=2); m(depth=2) v m(depth=2); ");
}

TEST(a_name_keeps_its_letters_in_another_case) {
    check_lineups("{'game': 'isola', 'players': {'stra\u00dfe': 'random', 'STRASSE': 'random'},"
                  " 'matches': [{'players': ['Stra\u00dfe', 'strasse']}]}",
                  "stra\u00dfe v STRASSE; ");
}

TEST(sweeps_multiply_and_are_remembered) {
    g_autoptr(Plan) plan = read_config(
        "{'game': {'name': 'isola', 'size': [5, '8 X 6']}, 'tournament': 'gauntlet', 'players':"
        " {'r': 'random', 'm': {'name': 'mobility', 'depth': [1, 2, 3], 'own': [4, 5]}}}");
    assert_int_equal(plan->match_count, 12);
    assert_int_equal(plan->tournament, TOURNAMENT_GAUNTLET);
    Match match = plan_match(plan, 9);
    assert_string_equal(match.game->spec, "isola:size=8x6");
    assert_string_equal(match_label(&match, 1), "m(depth=2,own=4)");
    assert_contains(match_player(&match, 1)->spec, "own=4,opp=1,depth=2");
    Error seen = {0};
    const Swept *swept;
    for (int player = NOBODY; player < 2; player++)
        for (int i = 0; (swept = match_swept(&match, player, i)); i++)
            error_append(&seen, "%d %s %s %s; ", player, swept->owner, swept->parameter,
                         swept->value);
    assert_string_equal(seen.message, "-1 isola size 8x6; 1 m depth 2; 1 m own 4; ");
}

TEST(openings_set_the_size_and_can_be_replaced) {
    g_autoptr(Plan) plan =
        read_config("{'game': 'isola', 'openings': ['xxx/RxB/xxx r', 'xxx/RxB/xx. b'], 'matches': ["
                    " {" PAIR ", 'openings': ['xxxx/RxxB/xxxx r']}, {" PAIR "}, {" PAIR "},"
                    " {" PAIR ", 'openings': null}]}");
    static const int columns[] = {4, 3, 3, 8}, openings[] = {1, 2, 2, 0};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(plan_match(plan, i + 1).game->columns, columns[i]);
        assert_int_equal(plan_match(plan, i + 1).series->book->count, openings[i]);
    }
    assert_string_equal(book_opening(plan_match(plan, 3).series->book, 1), "xxx/RxB/xx. b");
}

#define TOP(keys) "{'game': 'isola', " keys ", 'matches': [{" PAIR "}]}"
#define MATCH(keys) "{'game': 'isola', 'matches': [{" PAIR ", " keys "}]}"
#define PLAYER(player) TOP("'players': {'p': " player "}")
#define THREE "'game': 'dujoku:players=3', 'players': ['random', 'random', 'random']"
#define TEN "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"

TEST(bad_configs_are_explained) {
    static const char *const cases[][2] = {
        {TOP("'sed': 1"), "a.json:1:19: sed: unknown key \"sed\""},
        {TOP("'sed': 1"), "did you mean \"seed\"?"},
        {MATCH("'games': 1"), "did you mean \"games_per_match\"?"},
        {MATCH("'min_score': 1"), "it belongs under \"expect\""},
        {TOP("'seed': 1, 'Seed': 2"), "duplicate key \"Seed\""},
        {TOP("'seed': -1"), "seed: found \"-1\"; allowed: a whole number from 0 to"},
        {TOP("'seed': 18446744073709551616"), "allowed: a whole number from 0 to"},
        {TOP("'name': 7"), "name: found 7; allowed: text"},
        {TOP("'games_per_match': '7'"), "without quotes"},
        {TOP("'games_per_match': 0"), "from 1 to 1000000000000"},
        {TOP("'games_per_match': 1e999"), "found \"1e999\""},
        {TOP("'tournament': 'gauntlet'"), "keep one of the two"},
        {MATCH("'seats': 'fxed'"), "matches[0].seats: found \"fxed\"; allowed: rotate, fixed; did"},
        {PLAYER("{'name': 'mobility', 'depth': 2.9}"),
         "players.p.depth: found \"2.9\"; allowed: a"},
        {PLAYER("{'name': 'mobility', 'depth': [1, null]}"), "players.p.depth[1]: found null"},
        {PLAYER("{'name': 'mobility', 'depth': []}"), "found an empty list"},
        {PLAYER("{'name': 'mobility', 'depth': [1, 1.0]}"), "depth[1]: 1 is in the list twice"},
        {PLAYER("{'name': 'mobility', 'depth': 1, 'Depth': [2]}"), "duplicate key \"Depth\""},
        {PLAYER("{'name': 'mobility', 'dept': 1}"), "did you mean \"depth\"?"},
        {PLAYER("{'name': 'mobility:depth=2'}"), "each parameter is a key of its own"},
        {PLAYER("{'depth': 1}"), "\"name\" is missing"},
        {PLAYER("'random', 'p': 'random'"), "duplicate key \"p\""},
        {PLAYER("'random', ' ': 'random'"), "empty name"},
        {PLAYER("'random', 'a\\nb': 'random'"), "U+000A"},
        {PLAYER("'alphazero:weights=absent'"), "weights: cannot use the file \"absent\""},
        {PLAYER("{'name': 'engine', 'cmd': [['a'], ['b']]}"), "players.p.cmd: found a list"},
        {PLAYER("{'name': 'engine', 'cmd': 'a', 'options': {'x': 1, 'X': 2}}"), "duplicate key"},
        {PLAYER("{'name': 'mobility', 'depth': " TEN ", 'own': " TEN ", 'opp': " TEN
                ", 'switch': [1, 2]}"),
         "too many combinations; allowed: 1000"},
        {"{'game': ['isola', 'isola:size=5'], 'tournament': 'round-robin', 'players':"
         " [{'name': 'mobility', 'depth': " TEN ", 'own': " TEN ", 'opp': " TEN "}]}",
         "too many matches; allowed: 500000"},
        {"{'game': 'isola', 'players': {'deep': 'random'}, 'matches': [{'players': ['dep', "
         "'deep']}]}",
         "did you mean \"deep\"?"},
        {"{'game': 'isola', 'players': {'ab': 'random', 'AB': 'random'},"
         " 'matches': [{'players': ['Ab', 'ab']}]}",
         "write it exactly"},
        {"{'game': 'isola', 'players': ['random', 'random'], 'tournament': 'gauntlet'}",
         "duplicate player"},
        {"{'game': 'isola', 'tournament': 'gauntlet'}",
         "found 0 players, but isola:size=8x6 needs 2"},
        {"{'game': 'isla', 'matches': [{'game': 'hip', " PAIR "}]}", "game: unknown game"},
        {"{'game': 'isola'}", "nothing to play"},
        {"{'matches': [{" PAIR "}]}", "matches[0]: the key \"game\" is missing"},
        {"{'game': 'isola', 'matches': [{}]}", "the key \"players\" is missing"},
        {MATCH("'game': 'dujoku:players=3'"), "matches[0].players: found 2 players"},
        {"{'game': 'box', 'matches': [{'players': ['random', 'danger-map']}]}",
         "players[1]: danger-map cannot play box; these can: random"},
        {"{'matches': [{" THREE ", 'published': {'wins': 1, 'games': 2}}]}", "exactly two"},
        {MATCH("'published': {'wins': 3, 'games': 2}"), "published.wins: found 3"},
        {MATCH("'published': {'wins': 1, 'games': 2}, 'game': ['isola', 'hip']"), "here are 2"},
        {MATCH("'expect': {}"), "found an empty object"},
        {MATCH("'expect': {'min_score': 95}"), "a number from 0 to 1"},
        {MATCH("'expect': {'min_score': 0.6, 'max_score': 0.5}"), "at least min_score"},
        {MATCH("'expect': {'min_points': 1}"), "expect.min_points: isola:size=8x6 has no"},
        {MATCH("'expect': {'signature': 'abc'}"), "16 hex digits"},
        {MATCH("'sprt': {'elo0': 0}"), "\"elo1\" is missing"},
        {MATCH("'sprt': {'elo0': 5, 'elo1': 0}"), "matches[0].sprt: found elo0 5"},
        {MATCH("'game': 'isola:size=3', 'opening_plies': 7"), "opening_plies: 7 random opening"},
        {MATCH("'openings': ['xxx/RxB/xxx r', 'x']"), "openings[1]: not a position of isola"},
        {MATCH("'openings': ['..x/R.B/..x r']"), "already over"},
        {MATCH("'game': 'isola:size=5', 'openings': ['xxx/RxB/xxx r']"), "openings[0]: "},
        {"{'game': 'box', 'opening_plies': 2,"
         " 'matches': [{'players': ['random', 'engine:cmd=a,protocol=codecup']}]}",
         "opening"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        require(!try_config(cases[i][0], &(Overrides){0}, &error), "read %s", cases[i][0]);
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, "a.json:1:");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_stored_plan_needs_its_files_only_to_play) {
    g_autoptr(Plan) plan = read_config(MATCH("'game': 'hip'"));
    plan_entrant(plan, 0)->spec = "alphazero:weights=/absent/w";
    g_autoptr(Plan) stored = plan_new(NULL, PLUGINS_NAMED);
    plan_copy_tables(stored, plan);
    Error error;
    require(plan_open_games(stored, NULL, &error) && plan_link(stored), "%s", error.message);
    assert_null(plan_from_stored(stored, NULL, &(Overrides){0}, &error));
    assert_contains(error.message, "/absent/w");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_kept),
        cmocka_unit_test(an_sprt_has_only_its_own_limit),
        cmocka_unit_test(tournaments_seat_everybody_once),
        cmocka_unit_test(names_are_found_in_any_case_and_script),
        cmocka_unit_test(a_name_keeps_its_letters_in_another_case),
        cmocka_unit_test(sweeps_multiply_and_are_remembered),
        cmocka_unit_test(openings_set_the_size_and_can_be_replaced),
        cmocka_unit_test(bad_configs_are_explained),
        cmocka_unit_test(a_stored_plan_needs_its_files_only_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
