#include "strategies/alphabeta/search_hooks.h"
#include "strategies/alphabeta/transpositions.h"
#include "tests/strategies/perfect.h"
#include "tests/support/testing.h"

static const char *const small_games[] = {
    "isola:size=4x4",
    "isola:size=5x4,starts=fixed",
    "isola:size=3x3,starts=fixed",
    "isola:size=9x8",
    "isolation:size=5x4",
    "isolation:size=9x8",
    "isolation:size=5,reach=queen",
    "isolation:size=6,reach=king",
    "hip:size=5",
    "hip:size=3,cube=true",
    "trianon:size=5",
    "squares:size=4",
    "triples:size=9",
    "dujoku:size=5x5",
    "dujoku:size=9x9,colours=2",
    "dujoku:size=4x4,reach=queen+bishop+knight",
    "connect4",
    "connect4:size=5x4",
    "othello:size=6",
};

// The result, and exactly the moves that win soonest or lose latest.
static void check_is_perfect(const Game *game, Player *player, const State *state) {
    Analysis analysis;
    testing_analyze(player, state, &analysis);
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    int value = perfect_value(game, state), found = 0;
    require(analysis.kind == perfect_kind(value), "%s %s: wrong result", game->spec, position);
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = 0; i < count; i++)
        if (perfect_move_value(game, state, moves[i]) == value)
            require(found < analysis.best_count && analysis.best[found++] == moves[i],
                    "%s %s: wrong moves", game->spec, position);
    assert_int_equal(analysis.best_count, found);
}

static int most_plies_left(const Game *game, const State *state) {
    Move moves[MAX_MOVES];
    int most = 0;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i]);
        int plies = 1 + most_plies_left(game, &next);
        most = plies > most ? plies : most;
    }
    return most;
}

// With plenty of nodes, and with just the depth that reaches every end of the game.
TEST(late_positions_are_played_perfectly) {
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(small_games); i++) {
        Game *game = testing_game(small_games[i], NULL, NULL);
        Player *by_nodes = testing_player(game, "alphabeta:nodes=10000000,memory=1");
        for (int sample = 0; sample < SAMPLES(12); sample++) {
            State state;
            perfect_late_position(game, 8000, &rng, &state);
            check_is_perfect(game, by_nodes, &state);
            char spec[64];
            snprintf(spec, sizeof spec, "alphabeta:depth=%d,memory=1",
                     most_plies_left(game, &state));
            Player *by_depth = testing_player(game, spec);
            check_is_perfect(game, by_depth, &state);
            player_close(by_depth);
        }
        player_close(by_nodes);
        game_close(game);
    }
}

TEST(small_boards_are_solved) {
    static const char *const names[] = {"none", "unproven", "win", "draw", "loss"};
    int solved = 0;
    for (DataRows rows = rows_open("solved.tsv"); rows_next(&rows);) {
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        if (game->cells < 16 || (game->cells == 16 && strstr(game->spec, "dujoku"))) {
            Player *player = testing_player(game, "alphabeta:nodes=1000000");
            Analysis analysis;
            testing_analyze(player, &state, &analysis);
            assert_string_equal(names[analysis.kind], rows.fields[1]);
            for (int ply = 0; ply < analysis.line.count; ply++)
                game->ops->play(game, &state, analysis.line.moves[ply]);
            if (game->cells == 9 && analysis.kind == VALUE_WIN)
                assert_true(game_is_over(&state) && game->ops->outcome(game, &state).winner == 0);
            solved++;
            player_close(player);
        }
        game_close(game);
    }
    assert_int_equal(solved, 12);
}

// However little it may search, what it calls proven is true.
TEST(a_short_search_claims_nothing_false) {
    Rng rng = rng_stream(2, 0, 0);
    int proven = 0, unproven = 0;
    for (size_t i = 0; i < COUNT_OF(small_games); i++) {
        Game *game = testing_game(small_games[i], NULL, NULL);
        for (int sample = 0; sample < SAMPLES(5); sample++) {
            State state;
            perfect_late_position(game, 8000, &rng, &state);
            ValueKind truth = perfect_kind(perfect_value(game, &state));
            for (int effort = 1; effort <= 6; effort++) {
                char spec[64];
                snprintf(spec, sizeof spec, "alphabeta:memory=1,%s=%d",
                         effort % 2 ? "depth" : "nodes",
                         effort % 2 ? effort : 10 * effort * effort);
                Player *player = testing_player(game, spec);
                Analysis analysis;
                testing_analyze(player, &state, &analysis);
                assert_true(analysis.kind == VALUE_NUMBER || analysis.kind == truth);
                ++*(analysis.kind == VALUE_NUMBER ? &unproven : &proven);
                player_close(player);
            }
        }
        game_close(game);
    }
    assert_true(proven > 0 && unproven > 0);
}

static int minimax_move(const Game *game, const State *state, Move move, int depth) {
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    if (game_is_over(&next)) {
        int winner = game->ops->outcome(game, &next).winner;
        return winner == NOBODY ? 0 : winner == state->to_move ? WIN : -WIN;
    }
    uint64_t nodes = 0;
    int value = search_hooks_for(game)->evaluate(game, &next, depth - 1, &nodes);
    if (depth > 1 && abs(value) < DECISIVE) {
        Move moves[MAX_MOVES];
        value = -WIN;
        for (int i = game->ops->moves(game, &next, moves); i-- > 0;) {
            int reply = minimax_move(game, &next, moves[i], depth - 1);
            value = reply > value ? reply : value;
        }
    }
    return next.to_move == state->to_move ? value : -value;
}

TEST(a_full_search_finds_the_values_and_moves_of_minimax) {
    static const struct {
        const char *game, *player;
        int depth, plies;
    } cases[] = {
        {"isola:size=5x5", "alphabeta:depth=2,selective=false", 2, 4},
        {"isola:size=5x4,starts=fixed", "alphabeta:depth=3,selective=false", 3, 3},
        {"hip:size=5", "alphabeta:depth=4", 4, 12},
        {"triples:size=4", "alphabeta:depth=4", 4, 4},
        {"dujoku:size=6x6", "alphabeta:depth=3", 3, 3},
    };
    Rng rng = rng_stream(3, 0, 0);
    int compared = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game *game = testing_game(cases[i].game, NULL, NULL);
        Player *player = testing_player(game, cases[i].player);
        for (int sample = 0; sample < SAMPLES(6); sample++) {
            State state;
            Analysis analysis;
            testing_random_position(game, cases[i].plies, &rng, &state);
            testing_analyze(player, &state, &analysis);
            if (analysis.kind != VALUE_NUMBER)
                continue;
            Move moves[MAX_MOVES];
            int count = game->ops->moves(game, &state, moves), found = 0;
            for (int j = 0; j < count; j++) {
                int value = minimax_move(game, &state, moves[j], cases[i].depth);
                assert_true(value <= analysis.value);
                if (value == analysis.value)
                    assert_int_equal(analysis.best[found++], moves[j]);
            }
            assert_int_equal(analysis.best_count, found);
            compared++;
        }
        player_close(player);
        game_close(game);
    }
    assert_true(compared >= SAMPLES(20));
}

// A game with no hooks: take 1 to 3 from a heap, go again after taking 2, and win with the last.
typedef struct {
    int8_t to_move, heap, taker;
} Heap;

static int heap_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    (void)game;
    int count = 0;
    for (; count < 3 && count < ((const Heap *)state)->heap; count++)
        moves[count] = (Move)count + 1;
    return count;
}

static void heap_play(const Game *game, State *state, Move move) {
    (void)game;
    Heap *now = (Heap *)state;
    now->heap = (int8_t)(now->heap - move);
    now->taker = now->to_move;
    now->to_move = (int8_t)(now->heap == 0 ? NOBODY : now->taker ^ (move != 2));
}

static Outcome heap_outcome(const Game *game, const State *state) {
    (void)game;
    return (Outcome){.winner = ((const Heap *)state)->taker};
}

static void heap_format(const Game *game, const State *state, char text[POSITION_TEXT]) {
    (void)game;
    snprintf(text, POSITION_TEXT, "%d", ((const Heap *)state)->heap);
}

TEST(a_new_game_needs_only_the_game_interface) {
    static const GameOps ops = {.moves = heap_moves,
                                .play = heap_play,
                                .outcome = heap_outcome,
                                .format_position = heap_format};
    const Game game = {.ops = &ops, .players = 2, .state_size = sizeof(Heap)};
    Player *player = testing_player(&game, "alphabeta");
    for (int heap = 1; heap <= 16; heap++) {
        State state;
        *(Heap *)&state = (Heap){.heap = (int8_t)heap};
        check_is_perfect(&game, player, &state);
    }
    player_close(player);
}

TEST(it_draws_no_random_number) {
    State state;
    Game *game = testing_game("hip", NULL, &state);
    Player *player = testing_player(game, "alphabeta:depth=2");
    Rng rng = {7};
    testing_choose(player, &state, &rng);
    assert_int_equal(rng.counter, 7);
    player_close(player);
    game_close(game);
}

TEST(the_table_forgets_every_game_even_when_its_counter_wraps) {
    Entry memory[2 * BUCKET_ENTRIES] = {0};
    Transpositions table;
    transpositions_init(&table, memory, sizeof memory);
    for (int number = 0; number < 70000; number++) {
        transpositions_begin_game(&table);
        transpositions_begin_search(&table);
        assert_null(transpositions_find(&table, 1));
        assert_null(transpositions_find(&table, 2));
        for (uint64_t hash = 1; hash <= (number == 1000 ? 2 : 1); hash++)
            transpositions_store(&table, hash, (Entry){.move = 5});
        transpositions_begin_search(&table);
        assert_non_null(transpositions_find(&table, 1));
    }
}

TEST(running_out_of_time_cuts_the_first_ply_short_at_a_safe_move) {
    static const atomic_bool stopped = true;
    Game *game = testing_game("hip:size=16", NULL, NULL);
    Player *player = testing_player(game, "alphabeta:ms=1000");
    Rng rng = rng_stream(9, 0, 0);
    for (int sample = 0; sample < 10; sample++) {
        State state;
        Error error;
        testing_random_position(game, 50, &rng, &state);
        assert_true(player_begin(player, state.to_move, 1, &stopped, &error));
        Analysis analysis = {0};
        player->ops->analyze(player, &(Turn){&state, &state, &(Line){.count = 0}, &rng, &stopped},
                             &analysis);
        assert_in_range(analysis.nodes, 1, 100); // of over 200 moves
        game->ops->play(game, &state, analysis.line.moves[0]);
        assert_false(game_is_over(&state));
    }
    player_close(player);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_time_cuts_the_first_ply_short_at_a_safe_move),
        cmocka_unit_test(late_positions_are_played_perfectly),
        cmocka_unit_test(small_boards_are_solved),
        cmocka_unit_test(a_short_search_claims_nothing_false),
        cmocka_unit_test(a_full_search_finds_the_values_and_moves_of_minimax),
        cmocka_unit_test(a_new_game_needs_only_the_game_interface),
        cmocka_unit_test(it_draws_no_random_number),
        cmocka_unit_test(the_table_forgets_every_game_even_when_its_counter_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
