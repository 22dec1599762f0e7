#include "strategies/solver/solver_hooks.h"
#include "tests/support/testing.h"

enum { CACHE_SLOTS = 1 << 18, MEGABYTE = 1 << 20 };

// The twin: minimax over all moves, which remembers a state only as its exact bytes' hash.
typedef struct {
    const Game *game;
    uint64_t hashes[CACHE_SLOTS];
    int values[CACHE_SLOTS];
} Plain;

static int plain_value(Plain *plain, const State *state);

static int plain_move_value(Plain *plain, const State *state, Move move) {
    const Game *game = plain->game;
    int me = (unsigned char)state->to_move;
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    if (!game_is_over(&next))
        return (next.to_move == me ? 1 : -1) * plain_value(plain, &next);
    Outcome end = game->ops->outcome(game, &next);
    return game->has_scores ? end.scores[me] - end.scores[!me]
                            : (end.winner == me) - (end.winner == !me);
}

static int plain_value(Plain *plain, const State *state) {
    const Game *game = plain->game;
    uint64_t hash = hash_bytes(0, state, game->state_size), slot = hash % CACHE_SLOTS;
    if (plain->hashes[slot] == hash)
        return plain->values[slot];
    Move moves[MAX_MOVES];
    int best = -SOLVER_MOST;
    for (int i = game->ops->moves(game, state, moves); i-- > 0 && (game->has_scores || best < 1);) {
        int value = plain_move_value(plain, state, moves[i]);
        best = value > best ? value : best;
    }
    plain->hashes[slot] = hash;
    return plain->values[slot] = best;
}

static Plain *plain_create(const Game *game) {
    Plain *plain = calloc(1, sizeof *plain);
    require(plain, "out of memory");
    plain->game = game;
    return plain;
}

// A position `plies` into a game of random moves that do not end it.
static void late_position(const Game *game, int plies, Rng *rng, State *state) {
    game->ops->start(game, state, rng);
    for (int ply = 0, misses = 0; ply < plies;) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, game_random_move(game, state, rng));
        if (!game_is_over(&next)) {
            game_copy(game, state, &next);
            ply++;
            misses = 0;
        } else if (++misses == 40) {
            game->ops->start(game, state, rng);
            ply = misses = 0;
        }
    }
}

static Solver *open_solver(const Game *game, size_t memory, int threads) {
    Error error;
    Solver *solver = solver_create(game, memory, threads, &error);
    require(solver, "%s", error.message);
    return solver;
}

static SolverHooks *open_hooks(const Game *game) {
    Error error;
    SolverHooks *hooks = solver_hooks_create(game, &error);
    require(hooks, "%s", error.message);
    return hooks;
}

static void check(Plain *plain, const State *state, const Solution *solution) {
    char position[POSITION_TEXT];
    plain->game->ops->format_position(plain->game, state, position);
    int value = plain_value(plain, state);
    require(solution->low <= value && value <= solution->high, "%s \"%s\": %d is not from %d to %d",
            plain->game->spec, position, value, solution->low, solution->high);
    require(!solution->has_best || plain_move_value(plain, state, solution->best) >= solution->low,
            "%s \"%s\": the move falls short", plain->game->spec, position);
}

static const struct {
    const char *spec;
    int plies; // the earliest that the twin can afford
} late_games[] = {
    {"isola:size=3", 0},
    {"isola:size=4x3,starts=fixed", 2},
    {"isola:size=4", 4},
    {"isola:size=5,starts=fixed", 11},
    {"isolation:size=4", 0},
    {"isolation:size=6x5", 9},
    {"isolation:size=4,reach=queen", 4},
    {"isolation:size=5x4,reach=king", 6},
    {"hip:size=4", 6},
    {"hip:size=5", 10},
    {"hip:size=6x3", 8},
    {"hip:size=3,cube=true", 14},
    {"trianon:size=4", 4},
    {"trianon:size=5", 5},
    {"trianon:size=9", 24},
    {"squares:size=5", 16},
    {"squares:size=9", 74},
    {"triples:size=5x4", 11},
    {"dujoku:size=4,colours=4", 3},
    {"dujoku:size=6", 5},
    {"dujoku:size=5x4,colours=3,reach=rook+king+rook", 4},
    {"dujoku:size=9,colours=2", 7},
};

// One solver takes all the positions of a game, so that keys wrongly shared would show.
static void compare(const Game *game, int plies, int samples, size_t memory, int threads) {
    Plain *plain = plain_create(game);
    Solver *solver = open_solver(game, memory, threads);
    Rng rng = rng_stream(memory, (uint64_t)threads, 0);
    for (int i = 0; i < samples; i++) {
        State state;
        late_position(game, plies + i % 4, &rng, &state);
        Solution solution = solver_solve(solver, &state, NULL);
        assert_true(solution_is_exact(&solution));
        check(plain, &state, &solution);
    }
    solver_destroy(solver);
    free(plain);
}

static void compare_all(int samples, size_t memory, int threads) {
    for (size_t i = 0; i < COUNT_OF(late_games); i++) {
        Game *game = testing_game(late_games[i].spec, NULL, NULL);
        compare(game, late_games[i].plies, samples, memory, threads);
        game_close(game);
    }
}

TEST(late_positions_have_the_plain_solver_s_value_and_a_perfect_move) {
    compare_all(SAMPLES(24), MEGABYTE, 1);
}

TEST(so_they_have_with_threads_a_tiny_memory_and_the_portable_code) {
    assert_int_equal(setenv("WINRATE_CPU", "portable", 1), 0);
    compare_all(SAMPLES(8), 1000, 3);
    assert_int_equal(unsetenv("WINRATE_CPU"), 0);
}

TEST(a_game_unknown_to_the_solver_needs_only_its_rules) {
    static const GameType unknown = {0};
    static const char *const specs[] = {"isola:size=3", "dujoku:size=4", "hip:size=3"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Game *game = testing_game(specs[i], NULL, NULL);
        game->type = &unknown;
        compare(game, 2, 8, MEGABYTE, 1);
        game_close(game);
    }
}

TEST(plug_in_games_have_the_plain_solver_s_value_too) {
    static const struct {
        const char *spec;
        int plies;
    } games[] = {{"connect4", 26},
                 {"connect4:size=4x5", 6},
                 {"connect4:size=5x13", 52},
                 {"othello", 51},
                 {"othello:size=4", 1}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i].spec, NULL, NULL);
        compare(game, games[i].plies, SAMPLES(20), MEGABYTE, 1 + (int)i % 2);
        game_close(game);
    }
}

// On boards too large for the twin, the search and the table check each other.
TEST(isola_s_table_agrees_with_the_search) {
    static const struct {
        const char *spec;
        int plies;
    } games[] = {{"isola:size=3,starts=fixed", 0},
                 {"isola:size=4", 1},
                 {"isola:size=5x4,starts=fixed", 4},
                 {"isola:size=5", 7},
                 {"isola:size=3x7", 6},
                 {"isola:size=9x8", 56}};
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i].spec, NULL, NULL);
        SolverHooks *hooks = open_hooks(game);
        Solver *searcher = open_solver(game, MEGABYTE / 16, 1);
        for (int sample = 0; sample < SAMPLES(12); sample++) {
            State state;
            late_position(game, games[i].plies + sample % 4, &rng, &state);
            Solution table = {0};
            hooks->tabulate(hooks, &state, 1 + sample % 3, NULL, &table);
            assert_int_equal(table.low, solver_solve(searcher, &state, NULL).low);
            assert_int_equal(table.has_best, table.low == 1);
            if (table.has_best)
                game->ops->play(game, &state, table.best);
            if (table.has_best && !game_is_over(&state))
                assert_int_equal(solver_solve(searcher, &state, NULL).high, -1);
        }
        solver_destroy(searcher);
        free(hooks);
        game_close(game);
    }
}

static bool within_nodes(void *limit, const Solution *so_far) {
    return so_far->nodes < *(const uint64_t *)limit;
}

TEST(a_search_cut_short_claims_only_what_is_true_and_can_go_on) {
    State state;
    Game *game = testing_game("dujoku:size=6", NULL, NULL);
    Plain *plain = plain_create(game);
    Rng rng = rng_stream(1, 0, 0);
    int unfinished = 0, narrowed = 0;
    for (int sample = 0; sample < 4; sample++) {
        late_position(game, 6, &rng, &state);
        Solver *solver = open_solver(game, MEGABYTE, 1);
        Solution solution = {0};
        for (uint64_t limit = 1; !solution_is_exact(&solution); limit += 8) {
            solution = solver_solve(solver, &state, &(Watcher){within_nodes, &limit});
            check(plain, &state, &solution);
            unfinished += !solution_is_exact(&solution);
            narrowed += !solution_is_exact(&solution) && solution.has_best;
        }
        solver_destroy(solver);
    }
    assert_true(unfinished > narrowed && narrowed > 0);
    free(plain);
    game_close(game);
}

TEST(symmetric_positions_share_a_key) {
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(late_games); i++) {
        Game *game = testing_game(late_games[i].spec, NULL, NULL);
        SolverHooks *hooks = open_hooks(game);
        for (int sample = 0; sample < 8; sample++) {
            State state;
            Outlook before, after;
            late_position(game, 3, &rng, &state);
            hooks->look(hooks, &state, &before);
            game->ops->transform(game, &state, NULL, 0, &rng);
            hooks->look(hooks, &state, &after);
            assert_memory_equal(&before.key, &after.key, sizeof(Key));
        }
        free(hooks);
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_positions_have_the_plain_solver_s_value_and_a_perfect_move),
        cmocka_unit_test(so_they_have_with_threads_a_tiny_memory_and_the_portable_code),
        cmocka_unit_test(a_game_unknown_to_the_solver_needs_only_its_rules),
        cmocka_unit_test(plug_in_games_have_the_plain_solver_s_value_too),
        cmocka_unit_test(isola_s_table_agrees_with_the_search),
        cmocka_unit_test(a_search_cut_short_claims_only_what_is_true_and_can_go_on),
        cmocka_unit_test(symmetric_positions_share_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
