// From a config to its matches, and back to a config.
#include "tests/support/testing.h"

#include "harness/config/experiment.h"

// These configs have ' for ".
static bool try_config(Experiment *experiment, const char *config, const Overrides *overrides,
                       Error *error) {
    char text[2048];
    snprintf(text, sizeof text, "%s", config);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return experiment_from_text(experiment, "a.json", text, overrides, error);
}

// Returns the experiment as read back from its stored form, so every test checks that form too.
static Experiment read_with(const char *config, const Overrides *overrides) {
    Experiment first, second, playable;
    Error error;
    uint64_t identities[2];
    require(try_config(&first, config, overrides, &error), "%s", error.message);
    char *stored = experiment_to_json(&first, &error);
    require(stored && experiment_from_stored(&second, stored, &error) &&
                experiment_read_again(&playable, &second, NULL, &error) &&
                experiment_identity(&first, &identities[0], &error) &&
                experiment_identity(&second, &identities[1], &error),
            "%s", error.message);
    char *again = experiment_to_json(&second, &error);
    assert_string_equal(stored, again);
    assert_true(identities[0] == identities[1]);
    free(stored);
    free(again);
    experiment_destroy(&first);
    experiment_destroy(&playable);
    return second;
}

static Experiment read_config(const char *config) {
    return read_with(config, NULL);
}

// As "a v b; a v c; ".
static void check_lineups(const char *config, const char *wanted) {
    Experiment experiment = read_config(config);
    Error seen = {0};
    for (const Match *match = experiment.matches;
         match < experiment.matches + experiment.match_count; match++)
        for (int i = 0; i < match->game->players; i++)
            error_append(&seen, "%s%s", match->players[i].label,
                         i + 1 < match->game->players ? " v " : "; ");
    assert_string_equal(seen.message, wanted);
    experiment_destroy(&experiment);
}

TEST(every_setting_is_kept) {
    Experiment experiment = read_config(
        "{'$schema': 'x', 'name': 'n', 'description': 'd', 'seed': 18446744073709551615,"
        " 'game': 'isola', 'games_per_match': 3000000000, 'opening_plies': 1,"
        " 'players': {'deep': {'name': 'mobility', 'depth': 5.0}}, 'matches': ["
        " {'players': ['deep', 'random'], 'published': {'wins': 19, 'games': 20, 'seconds': 0.1}},"
        " {'players': ['deep', 'deep'], 'game': 'isola:size=5', 'games_per_match': 7,"
        "  'opening_plies': 0, 'expect': {'min_score': 0, 'max_score': 0.7, 'max_forfeits': 2,"
        "  'signature': '0.0.1:FEDCBA9876543210'}},"
        " {'players': ['random', 'deep'], 'seats': 'fixed',"
        "  'sprt': {'elo0': -1, 'elo1': 2.5, 'beta': 0.1, 'model': 'normalized'}}]}");
    const Match *match = experiment.matches;
    assert_string_equal(experiment.name, "n");
    assert_string_equal(experiment.description, "d");
    assert_true(experiment.seed == UINT64_MAX);
    assert_contains(match->players[0].spec, "own=2,opp=1,depth=5");
    assert_true(match->games == 3000000000 && !match->rotate && match->opening_plies == 1);
    assert_true(match->published.wins == 19 && match->published.games == 20);
    assert_true(match->published.seconds == 0.1 && !expect_is_given(&match->expect));
    match++;
    assert_string_equal(match->game->spec, "isola:size=5x5");
    assert_true(match->games == 7 && match->rotate && match->opening_plies == 0);
    assert_true(match->expect.has_min_score && match->expect.max_score == 0.7);
    assert_true(match->expect.max_forfeits == 2 && match->expect.signature == 0xfedcba9876543210);
    assert_string_equal(match->expect.signature_version, "0.0.1");
    match++;
    assert_true(match->has_sprt && !match->rotate && match->sprt.model == SPRT_NORMALIZED);
    assert_true(match->sprt.elo0 == -1 && match->sprt.elo1 == 2.5);
    assert_true(match->sprt.alpha == 0.05 && match->sprt.beta == 0.1);
    assert_ptr_equal(match->game, experiment.matches->game);
    experiment_destroy(&experiment);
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
        Experiment experiment =
            read_with(config, &(Overrides){.games = cases[i].flag, .has_seed = true});
        require(experiment.matches->games == cases[i].games, "wrong games for %s", config);
        assert_int_equal(experiment.seed, 0);
        experiment_destroy(&experiment);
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

TEST(sweeps_multiply_and_are_remembered) {
    Experiment experiment = read_config(
        "{'game': {'name': 'isola', 'size': [5, '8 X 6']}, 'tournament': 'gauntlet', 'players':"
        " {'r': 'random', 'm': {'name': 'mobility', 'depth': [1, 2, 3], 'own': [4, 5]}}}");
    assert_int_equal(experiment.match_count, 12);
    assert_int_equal(experiment.tournament, TOURNAMENT_GAUNTLET);
    const Match *match = &experiment.matches[8];
    assert_string_equal(match->game->spec, "isola:size=8x6");
    assert_string_equal(match->players[1].label, "m(depth=2,own=4)");
    assert_contains(match->players[1].spec, "own=4,opp=1,depth=2");
    Error seen = {0};
    for (int i = 0; i < match->swept_count; i++) {
        const Swept *swept = &match->swept[i];
        error_append(&seen, "%d %s %s %s; ", swept->player, swept->owner, swept->parameter,
                     swept->value);
    }
    assert_string_equal(seen.message, "-1 isola size 8x6; 1 m depth 2; 1 m own 4; ");
    experiment_destroy(&experiment);
}

TEST(openings_set_the_size_and_can_be_replaced) {
    Experiment experiment =
        read_config("{'game': 'isola', 'openings': ['xxx/RxB/xxx r', 'xxx/RxB/xx. b'], 'matches': ["
                    " {" PAIR ", 'openings': ['xxxx/RxxB/xxxx r']}, {" PAIR "}, {" PAIR "},"
                    " {" PAIR ", 'openings': null}]}");
    const Match *matches = experiment.matches;
    assert_true(matches[0].game->columns == 4 && matches[0].opening_count == 1);
    assert_true(matches[1].game->columns == 3 && matches[1].opening_count == 2);
    assert_string_equal(matches[2].openings[1], "xxx/RxB/xx. b");
    assert_true(matches[3].game->columns == 8 && matches[3].opening_count == 0);
    experiment_destroy(&experiment);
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
        {"{'matches': [{" THREE "," SPRT "}]}", "an SPRT needs exactly two players"},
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
        Experiment experiment;
        Error error;
        require(!try_config(&experiment, cases[i][0], NULL, &error), "read %s", cases[i][0]);
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, "a.json:1:");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_stored_config_needs_its_files_only_to_play) {
    Experiment experiment, playable;
    Error error;
    require(experiment_from_stored(&experiment,
                                   "{\"game\": \"hip\", \"matches\": [{\"players\": "
                                   "[\"random\", \"alphazero:weights=/absent/w\"]}]}",
                                   &error),
            "%s", error.message);
    assert_false(experiment_read_again(&playable, &experiment, NULL, &error));
    assert_contains(error.message, "/absent/w");
    experiment_destroy(&experiment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_kept),
        cmocka_unit_test(an_sprt_has_only_its_own_limit),
        cmocka_unit_test(tournaments_seat_everybody_once),
        cmocka_unit_test(names_are_found_in_any_case_and_script),
        cmocka_unit_test(sweeps_multiply_and_are_remembered),
        cmocka_unit_test(openings_set_the_size_and_can_be_replaced),
        cmocka_unit_test(bad_configs_are_explained),
        cmocka_unit_test(a_stored_config_needs_its_files_only_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
