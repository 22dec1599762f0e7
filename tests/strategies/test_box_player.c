#include "strategies/games/box/belief.h"
#include "tests/strategies/box_plain.h"
#include "tests/support/testing.h"

static BoxModel *fitted_model(void) {
    BoxModel *model = malloc(sizeof *model);
    require(model, "out of memory");
    box_model_build(model, &box_weights);
    return model;
}

static void check_rating(const BoxModel *model, const BoxView *view, int phase,
                         const BoxRating *rating, int own, int other) {
    BoxView next = box_view_after(view, rating->placement, own, other);
    const BoxTable *table = rating->room ? &model->phases[phase] : &model->final;
    BoxPlain plain;
    box_plain_evaluate(table, &next, &plain);
    assert_near(box_lead(rating, own, other), plain.lead, rating->room ? 1e-3 : 0);
    int room = 0;
    for (int cell = 0; cell < BOX_CELLS; cell++)
        room += plain.contents[cell] == BOX_EMPTY && plain.exposures[cell];
    assert_int_equal(rating->room, room);
    if (!room)
        assert_near(plain.lead,
                    box_squares(&next.other, 4).points - box_squares(&next.own, 4).points, 0);
}

TEST(ratings_match_the_plain_evaluation_on_every_cpu) {
    Game *game = testing_game("box", NULL, NULL);
    BoxModel *model = fitted_model();
    Rng rng = rng_stream(1, 0, 0);
    for (int i = 0; i < SAMPLES(160); i++) {
        State state;
        testing_random_position(game, 31 - i * 7 % 32, &rng, &state);
        const BoxState *now = (const BoxState *)&state;
        BoxView view = box_view((const Box *)game, now, now->plies, 1, 2);
        BoxRatings ratings, portable;
        CPU_PICK(box_rate)(model, &view, &ratings);
        box_rate_portable(model, &view, &portable);
        Move moves[MAX_MOVES];
        assert_int_equal(ratings.count, game->ops->moves(game, &state, moves));
        for (int m = 0; m < ratings.count; m++) {
            int own = rng_below(&rng, BOX_SLOTS);
            int other = (own + 1 + rng_below(&rng, BOX_SLOTS - 1)) % BOX_SLOTS;
            assert_int_equal(ratings.of[m].placement, box_placement(moves[m]));
            assert_near(box_lead(&ratings.of[m], own, other), box_lead(&portable.of[m], own, other),
                        0);
            if (m % 5 == 0 || ratings.count < 20)
                check_rating(model, &view, ratings.phase, &ratings.of[m], own, other);
        }
    }
    free(model);
    game_close(game);
}

static double plain_after(const Game *game, const State *state, Move move);

// Plain expectimax on the rules alone, in half differences of points. One tile stands for the 24
// that hold the two colours in the same slots.
static double plain_best(const Game *game, const State *state) {
    Move moves[MAX_MOVES];
    double best = -INFINITY;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;)
        best = fmax(best, plain_after(game, state, moves[i]));
    return best;
}

static double plain_after(const Game *game, const State *state, Move move) {
    State next = *state;
    BoxState *now = (BoxState *)&next;
    game->ops->play(game, &next, move);
    if (game_is_over(&next)) {
        Outcome outcome = game->ops->outcome(game, &next);
        return (outcome.points[state->to_move] - outcome.points[!state->to_move]) / 2.0;
    }
    bool seen[BOX_SLOTS][BOX_SLOTS] = {{0}};
    double sum = 0;
    for (now->hand = 1; now->hand <= BOX_TILES; now->hand++) {
        const uint8_t *slots = ((const Box *)game)->slots[now->hand];
        bool *pair = &seen[slots[now->colours[0]]][slots[now->colours[1]]];
        sum += *pair ? 0 : plain_best(game, &next);
        *pair = true;
    }
    return -sum / BOX_SLOT_PAIRS;
}

TEST(endings_are_played_exactly) {
    Game *game = testing_game("box", NULL, NULL);
    Player *player = testing_player(game, "alphabeta:nodes=100000000,memory=1");
    Rng rng = rng_stream(2, 0, 0);
    Analysis analysis;
    for (int open = 0; open < SAMPLES(20);) {
        State state;
        testing_random_position(game, 25, &rng, &state);
        if (game_perft(game, &state, 1) > 8 || game_perft(game, &state, 4) > 0)
            continue;
        testing_analyze(player, &state, &analysis);
        double best = plain_best(game, &state);
        assert_contains(analysis.note, "searched to the end");
        assert_near(analysis.value, 150 + best, 1e-3);
        assert_near(plain_after(game, &state, analysis.best[0]), best, 1e-3);
        open += game_perft(game, &state, 3) > 0 && fabs(best - round(best)) > 1e-6;
    }
    player_close(player);
    game_close(game);
}

// The mean chance given to the true colour after nine moves of that opponent.
static double chance_of_truth(const char *opponent) {
    Game *game = testing_game("box", NULL, NULL);
    BoxModel *model = fitted_model();
    Player *players[] = {testing_player(game, "random"), testing_player(game, opponent)};
    BoxBelief belief = {0}; // carried from game to game, which must not matter
    double right = 0;
    const int games = SAMPLES(10) + 2;
    for (int seed = 0; seed < games; seed++) {
        Line line;
        testing_play(game, players, (uint64_t)seed, &line);
        Rng chance = rng_stream((uint64_t)seed, 0, 0);
        State state;
        const BoxState *now = (const BoxState *)&state;
        game->ops->start(game, &state, &chance);
        int secret = now->colours[1];
        game->ops->conceal(game, &state, 0);
        for (int ply = 0; ply < 18; ply++) {
            if (ply % 2 == 0)
                box_belief_update(&belief, (const Box *)game, model, now);
            game->ops->play(game, &state, line.moves[ply]);
        }
        BoxBelief fresh = {0};
        box_belief_update(&belief, (const Box *)game, model, now);
        box_belief_update(&fresh, (const Box *)game, model, now);
        assert_memory_equal(belief.chances, fresh.chances, sizeof fresh.chances);
        assert_near(belief.chances[now->colours[0]], 0, 0);
        right += belief.chances[secret] / games;
    }
    player_close(players[0]);
    player_close(players[1]);
    free(model);
    game_close(game);
    return right;
}

TEST(the_colour_of_any_purposeful_opponent_is_inferred) {
    assert_true(chance_of_truth("alphabeta:depth=1") > 0.9);
    assert_true(chance_of_truth("tiles:style=prepare") > 0.9);
    assert_true(chance_of_truth("tiles") > 0.55);
}

TEST(a_game_does_not_depend_on_earlier_games) {
    Game *game = testing_game("box", NULL, NULL);
    Player *players[] = {testing_player(game, "alphabeta:nodes=2000,memory=1"),
                         testing_player(game, "tiles")};
    Line first, again;
    testing_play(game, players, 1, &first);
    testing_play(game, players, 1, &again);
    assert_int_equal(first.count, again.count);
    assert_memory_equal(first.moves, again.moves, (size_t)first.count * sizeof *first.moves);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(it_plays_on_with_a_spent_clock_or_an_unknown_colour) {
    State state;
    Game *game = testing_game("box", "? ? Hh426531h 162354", &state);
    Player *players[] = {testing_player(game, "alphabeta:clock=0.001"),
                         testing_player(game, "random")};
    Line line;
    assert_int_equal(testing_play(game, players, 1, &line).winner, 0);
    Analysis analysis;
    testing_analyze(players[0], &state, &analysis);
    assert_near(analysis.value, 150, 20);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

TEST(a_depth_limit_is_reached_and_kept) {
    Game *game = testing_game("box", NULL, NULL);
    Rng rng = rng_stream(3, 0, 0);
    State state;
    testing_random_position(game, 16, &rng, &state);
    const char *const specs[] = {"alphabeta:depth=1", "alphabeta:depth=2", "alphabeta:depth=3"};
    for (int depth = 1; depth <= 3; depth++) {
        Player *player = testing_player(game, specs[depth - 1]);
        Analysis analysis;
        testing_analyze(player, &state, &analysis);
        assert_int_equal(analysis.depth, depth);
        if (depth == 1)
            assert_int_equal(analysis.nodes, game_perft(game, &state, 1));
        player_close(player);
    }
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratings_match_the_plain_evaluation_on_every_cpu),
        cmocka_unit_test(endings_are_played_exactly),
        cmocka_unit_test(the_colour_of_any_purposeful_opponent_is_inferred),
        cmocka_unit_test(a_game_does_not_depend_on_earlier_games),
        cmocka_unit_test(it_plays_on_with_a_spent_clock_or_an_unknown_colour),
        cmocka_unit_test(a_depth_limit_is_reached_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
