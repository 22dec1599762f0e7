// What every registered game must do, on seeded random play and at each CPU level.
#include "engine/conformance/conformance.h"
#include "engine/plugin/game.h"
#include "tests/engine/every_game.h"
#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

static void assert_same_outcome(const Game *game, const State *state, Outcome a, Outcome b) {
    if (game->has_scores)
        assert_memory_equal(a.scores, b.scores, sizeof(int) * game->players);
    if (game_is_over(state) && game->has_points)
        assert_memory_equal(a.points, b.points, sizeof(int) * game->players);
    if (game_is_over(state))
        assert_int_equal(a.winner, b.winner);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(a, b);
}

static void check_twin(const Game *game, const State *state, Rng *rng) {
    const Twin *twin = twin_of(game);
    char position[POSITION_TEXT], texts[MAX_MOVES][MOVE_TEXT];
    TwinView view;
    game->ops->format_position(game, state, position);
    twin->look(game, position, &view);
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    require(count == view.count && state->to_move == view.to_move,
            "%s at %s: seat %d has %d moves, but the twin says seat %d and %d", game->spec,
            position, state->to_move, count, view.to_move, view.count);
    assert_int_equal(count == 0, game_is_over(state));
    assert_same_outcome(game, state, game->ops->outcome(game, state), view.outcome);
    for (int i = 0; i < count; i++)
        game->ops->format_move(game, moves[i], texts[i]);
    if (count) {
        int chosen = rng_below(rng, count);
        char after[POSITION_TEXT];
        State next = *state;
        game->ops->play(game, &next, moves[chosen]);
        game->ops->format_position(game, &next, after);
        twin->play(game, position, texts[chosen]);
        assert_string_equal(after, position);
    }
    qsort(texts, (size_t)count, MOVE_TEXT, compare_texts);
    qsort(view.moves, (size_t)count, MOVE_TEXT, compare_texts);
    for (int i = 0; i < count; i++)
        assert_string_equal(texts[i], view.moves[i]);
}

TEST(the_rules_agree_with_their_twin) {
    every_game_check(check_twin, 2);
}

TEST(every_game_conforms) {
    for (int i = 0; every_game_spec(i); i++)
        for (int portable = 0; portable < 2; portable++) {
            Game *game = every_game_open(every_game_spec(i), portable);
            Conformance conformance = {0};
            Error error;
            // Twelve games reach each distance from the end that playouts are compared from.
            for (uint64_t games = 1; games <= (uint64_t)SAMPLES(portable ? 1 : 12) ||
                                     conformance.positions < (uint64_t)SAMPLES(1500 / game->cells);
                 games++)
                require(conformance_check(game, games, 1, &conformance, &error),
                        "%s: %s: %s, in %s", game->spec, conformance.rule, error.message,
                        conformance.position);
            game_close(game);
        }
}

static uint64_t hash_of_random_play(const char *spec, bool portable) {
    Game *game = every_game_open(spec, portable);
    Rng rng = rng_stream(1, 0, 0);
    uint64_t hash = 0;
    for (int plies = 0; plies < 30; plies++) {
        State state;
        Move moves[MAX_MOVES];
        testing_random_position(game, plies, &rng, &state);
        Outcome outcome = game_playout(game, &state, &rng);
        hash = hash_bytes(hash, moves, sizeof(Move) * game->ops->moves(game, &state, moves));
        hash = hash_bytes(hash, &outcome, sizeof outcome);
    }
    game_close(game);
    return hash;
}

TEST(every_cpu_plays_the_same_games) {
    for (int i = 0; every_game_spec(i); i++)
        assert_int_equal(hash_of_random_play(every_game_spec(i), true),
                         hash_of_random_play(every_game_spec(i), false));
}

TEST(a_built_in_plug_in_has_the_schema_that_it_would_have_if_loaded) {
    extern const WinratePlugin connect4_plugin_portable, othello_plugin_portable,
        hex_plugin_portable;
    const WinrateGame *sources[] = {connect4_plugin_portable.games[0],
                                    othello_plugin_portable.games[0], hex_plugin_portable.games[0]};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        PluginGameType loaded;
        Error error;
        require(plugin_game_type_init(&loaded, sources[i], &error), "%s", error.message);
        Game *game = testing_game(sources[i]->name, NULL, NULL);
        const Schema *built_in = &game->type->schema;
        assert_string_equal(built_in->summary, loaded.type.schema.summary);
        assert_int_equal(built_in->param_count, loaded.type.schema.param_count);
        assert_string_equal(built_in->params->fallback, loaded.params->fallback);
        assert_true(built_in->params->min == loaded.params->min &&
                    built_in->params->max == loaded.params->max);
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_conforms),
        cmocka_unit_test(the_rules_agree_with_their_twin),
        cmocka_unit_test(every_cpu_plays_the_same_games),
        cmocka_unit_test(a_built_in_plug_in_has_the_schema_that_it_would_have_if_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
