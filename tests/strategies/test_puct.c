#include "strategies/learner/explain.h"

#include <math.h>

#include "tests/strategies/perfect.h"
#include "tests/strategies/plain_network.h"
#include "tests/support/testing.h"

static const char *const games[] = {"dujoku:size=4x4", "dujoku:size=5x5,colours=2",
                                    "isola:size=4x3", "trianon:size=4", "squares:size=3"};

typedef struct {
    Game *game;
    State state;
    Network network;
    Puct puct;
} Bench;

static void bench_open(Bench *bench, const char *game, uint64_t playouts, size_t bytes) {
    Error error;
    Rng rng = {1};
    bench->game = testing_game(game, NULL, &bench->state);
    bench->network = plain_random_network(bench->game, 64, 1, &rng);
    require(puct_create(&bench->puct, bench->game, &bench->network, playouts, bytes, &error), "%s",
            error.message);
}

static void bench_close(Bench *bench) {
    puct_destroy(&bench->puct);
    network_destroy(&bench->network);
    game_close(bench->game);
}

static int search(Bench *bench, int playouts) {
    int done = 0;
    puct_begin(&bench->puct, &bench->state);
    while (done < playouts && puct_playout(&bench->puct))
        done++;
    return done;
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

TEST(proofs_agree_with_minimax) {
    Rng rng = {2};
    int seen[3] = {0};
    for (size_t g = 0; g < COUNT_OF(games); g++) {
        Bench bench;
        bench_open(&bench, games[g], 100000, 16 << 20);
        const PuctNode *root = bench.puct.nodes;
        for (int i = 0; i < 5 + SAMPLES(25); i++) {
            perfect_late_position(bench.game, 300, &rng, &bench.state);
            int truth = sign(perfect_value(bench.game, &bench.state));
            search(&bench, 300);
            for (const Edge *edge = root->edges; edge < root->edges + root->count; edge++)
                if (edge->proven)
                    assert_near(edge->value,
                                sign(perfect_move_value(bench.game, &bench.state, edge->move)), 0);
            if (!root->proven)
                continue;
            seen[truth + 1]++;
            assert_near(puct_value(root), truth, 0);
            Move best = puct_best(root)->move;
            assert_int_equal(sign(perfect_move_value(bench.game, &bench.state, best)), truth);
        }
        bench_close(&bench);
    }
    require(seen[0] && seen[1] && seen[2], "proven: %d, %d, %d", seen[0], seen[1], seen[2]);
}

TEST(the_bare_policy_plays_the_likeliest_move) {
    Bench bench;
    Rng rng = {3};
    bench_open(&bench, "isola:size=5x5", 0, 1 << 20);
    for (int i = 0; i < 20; i++) {
        testing_random_position(bench.game, i, &rng, &bench.state);
        assert_int_equal(search(&bench, 5), 0);
        Move moves[MAX_MOVES];
        double priors[MAX_MOVES];
        int count = bench.game->ops->moves(bench.game, &bench.state, moves), best = 0;
        plain_evaluate(&bench.network, bench.game, &bench.state, priors);
        for (int m = 1; m < count; m++)
            best = priors[m] > priors[best] ? m : best;
        assert_int_equal(puct_best(bench.puct.nodes)->move, moves[best]);
    }
    bench_close(&bench);
}

TEST(a_search_does_not_depend_on_those_before_it) {
    Bench used, unused;
    Rng rng = {4};
    bench_open(&used, "dujoku", 300, 16 << 20);
    for (int i = 0; i < 8; i++) {
        bench_open(&unused, "dujoku", 300, 16 << 20);
        testing_random_position(used.game, i / 2, &rng, &used.state);
        unused.state = used.state;
        assert_int_equal(search(&used, 300), search(&unused, 300));
        const PuctNode *a = used.puct.nodes, *b = unused.puct.nodes;
        assert_near(a->value, b->value, 0);
        for (int m = 0; m < a->count; m++)
            assert_int_equal(a->edges[m].visits, b->edges[m].visits);
        bench_close(&unused);
    }
    bench_close(&used);
}

TEST(a_full_tree_ends_the_search) {
    Bench bench;
    bench_open(&bench, "isola:size=16x16", 1000, 1 << 20);
    assert_in_range(search(&bench, 1000), 10, 100);
    assert_true(bench.puct.edge_count <= bench.puct.edge_capacity);
    bench_close(&bench);
}

TEST(the_maps_hold_the_whole_policy) {
    const struct {
        const char *game, *title;
        int maps;
        double percent;
    } cases[] = {
        {"hip:size=5", "policy in %", 2, 100},
        {"dujoku", "policy in %, moves like R", 6, 100},
        {"dujoku:size=9x9,colours=16", "policy in %", 2, 100},
        {"isola:size=5x5", "policy in %, a move's first cell", 4, 200},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        Analysis analysis = {0};
        bench_open(&bench, cases[i].game, 30, 16 << 20);
        search(&bench, 30);
        explain_search(&bench.puct, &analysis);
        assert_int_equal(analysis.map_count, cases[i].maps);
        assert_contains(analysis.maps[0].title, cases[i].title);
        assert_int_equal(analysis.line.moves[0], analysis.best[0]);
        double sum = 0;
        for (int map = 0; map < analysis.map_count; map += 2)
            for (int cell = 0; cell < bench.game->cells; cell++)
                if (!isnan(analysis.maps[map].values[cell])) {
                    sum += analysis.maps[map].values[cell];
                    assert_near(analysis.maps[map + 1].values[cell], 0, 1);
                }
        assert_near(sum, cases[i].percent, 0.01);
        bench_close(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_agree_with_minimax),
        cmocka_unit_test(the_bare_policy_plays_the_likeliest_move),
        cmocka_unit_test(a_search_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_full_tree_ends_the_search),
        cmocka_unit_test(the_maps_hold_the_whole_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
