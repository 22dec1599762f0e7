#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

enum { WIN = 1000000000 };

typedef struct {
    const Game *game;
    int seat, own, opp, switch_ply, depth;
} Minimax;

static State after(const Game *game, const State *state, Move move) {
    State next = *state;
    game->ops->play(game, &next, move);
    return next;
}

// Hands the turn to the seat by way of the position's text, and tries every move.
static int plain_ways(const Game *game, const State *state, int seat) {
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    *twin_side(position) = (strstr(game->spec, "dujoku") ? "123" : "xo")[seat];
    State turned;
    assert_true(game->ops->parse_position(game, position, &turned, &(Error){0}));
    Move moves[MAX_MOVES];
    int ways = 0;
    for (int i = turned.to_move == seat ? game->ops->moves(game, &turned, moves) : 0; i-- > 0;) {
        State next = after(game, &turned, moves[i]);
        int winner = game->ops->outcome(game, &next).winner;
        ways += !game_is_over(&next) || winner == seat || winner == NOBODY;
    }
    return ways;
}

static int plain_leaf(const Minimax *minimax, const State *state) {
    const Game *game = minimax->game;
    Picture picture = {0};
    game->ops->draw(game, state, &picture);
    int ply = minimax->depth == 1 ? -1 : 0, a = plain_ways(game, state, minimax->seat), b = 0;
    for (int cell = 0; cell < game->cells; cell++)
        ply += picture.cells[cell].piece != 0;
    for (int seat = 0; seat < game->players; seat++)
        b += seat == minimax->seat ? 0 : plain_ways(game, state, seat);
    return ply >= minimax->switch_ply ? minimax->opp * a - minimax->own * b
                                      : minimax->own * a - minimax->opp * b;
}

static int plain_value(const Minimax *minimax, const State *state, int depth) {
    const Game *game = minimax->game;
    if (game_is_over(state)) {
        int winner = game->ops->outcome(game, state).winner;
        return winner == NOBODY ? 0 : winner == minimax->seat ? WIN : -WIN;
    }
    if (depth == 0)
        return plain_leaf(minimax, state);
    Move moves[MAX_MOVES];
    int sign = state->to_move == minimax->seat ? 1 : -1, best = -WIN;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;) {
        State next = after(game, state, moves[i]);
        int value = sign * plain_value(minimax, &next, depth - 1);
        best = value > best ? value : best;
    }
    return sign * best;
}

// Returns how many of the moves let the searcher move again.
static int compare_with_minimax(const Minimax *minimax, const State *state) {
    const Game *game = minimax->game;
    char spec[80];
    snprintf(spec, sizeof spec, "mobility:own=%d,opp=%d,depth=%d,switch=%d", minimax->own,
             minimax->opp, minimax->depth, minimax->switch_ply);
    Player *player = testing_player(game, spec);
    Analysis analysis;
    testing_analyze(player, state, &analysis);
    player_close(player);

    Move moves[MAX_MOVES];
    int values[MAX_MOVES], count = game->ops->moves(game, state, moves);
    int top = -WIN, found = 0, repeats = 0;
    for (int i = 0; i < count; i++) {
        State next = after(game, state, moves[i]);
        values[i] = plain_value(minimax, &next, minimax->depth - 1);
        values[i] += values[i] == WIN && game_is_over(&next);
        top = values[i] > top ? values[i] : top;
        repeats += next.to_move == minimax->seat;
    }
    for (int i = 0; i < count; i++)
        if (values[i] == top)
            assert_int_equal(analysis.best[found++], moves[i]);
    assert_int_equal(analysis.best_count, found);
    assert_int_equal(analysis.kind == VALUE_WIN, top >= WIN);
    assert_int_equal(analysis.kind == VALUE_LOSS, top == -WIN);
    if (abs(top) < WIN)
        assert_near(analysis.value, top, 0);
    return repeats;
}

// Plays on with danger-map, which keeps Hip going, until at most `most` moves are left to choose.
static bool narrow_position(const Game *game, int most, Rng *rng, State *state) {
    Player *player =
        testing_player(game, strstr(game->spec, "triples") ? "random" : "danger-map:level=0");
    Move moves[MAX_MOVES];
    testing_random_position(game, 4, rng, state);
    while (game->ops->moves(game, state, moves) > most)
        game->ops->play(game, state, testing_choose(player, state, rng));
    player_close(player);
    return !game_is_over(state);
}

TEST(it_chooses_as_plain_minimax_does) {
    static const struct {
        const char *spec;
        int positions, most_moves, deepest;
    } cases[] = {
        {"hip:size=4", 60, 7, 4},
        {"hip:size=6", 20, 10, 3},
        {"hip:size=9x8", 4, 40, 1},
        {"hip:size=5", 12, 9, 6},
        {"trianon", 20, 14, 2},
        {"triples:size=4", 40, 5, 4},
        {"dujoku:size=4x4,colours=2", 200, 6, 6},
        {"dujoku", 120, 7, 4},
        {"dujoku:size=4x4", 8, 24, 3},
        {"dujoku:size=5x5,reach=rook+bishop,players=3", 120, 4, 4},
        {"dujoku:size=9x9,colours=2", 30, 6, 3},
    };
    Rng rng = rng_stream(1, 0, 0);
    int repeats = 0;
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        Game *game = testing_game(cases[c].spec, NULL, NULL);
        for (int i = 0; i < SAMPLES(cases[c].positions);) {
            State state;
            if (!narrow_position(game, cases[c].most_moves - rng_below(&rng, 3), &rng, &state))
                continue;
            Minimax minimax = {.game = game, .seat = state.to_move};
            minimax.own = rng_below(&rng, 4);
            minimax.opp = rng_below(&rng, 4);
            minimax.switch_ply = rng_below(&rng, game->cells);
            minimax.depth = 1 + i++ % cases[c].deepest;
            repeats += compare_with_minimax(&minimax, &state);
        }
        game_close(game);
    }
    assert_true(repeats > 0);
}

static ValueKind kind_of(const char *game_spec, const char *player_spec) {
    State state;
    Game *game = testing_game(game_spec, NULL, &state);
    Player *player = testing_player(game, player_spec);
    Analysis analysis;
    testing_analyze(player, &state, &analysis);
    player_close(player);
    game_close(game);
    return analysis.kind;
}

TEST(a_search_to_the_end_finds_the_outcome) {
    assert_int_equal(kind_of("hip:size=3", "mobility:depth=9"), VALUE_DRAW);
    assert_int_equal(kind_of("dujoku:size=4x4,colours=2", "mobility:depth=16"), VALUE_DRAW);
    assert_int_equal(kind_of("dujoku:size=4x4,colours=3", "mobility:depth=16"), VALUE_WIN);
    assert_int_equal(kind_of("hip:size=3", "mobility:own=1,opp=1,depth=2"), VALUE_NUMBER);
}

TEST(it_is_refused_where_there_is_chance) {
    Game *game = testing_game("box", NULL, NULL);
    Error error;
    assert_null(player_open(&strategy_catalog, game, "mobility", &error));
    assert_contains(error.message, "mobility cannot play box; these can: random");
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_chooses_as_plain_minimax_does),
        cmocka_unit_test(a_search_to_the_end_finds_the_outcome),
        cmocka_unit_test(it_is_refused_where_there_is_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
