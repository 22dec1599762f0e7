#include "harness/training/learner.h"

#include <glib.h>
#include <math.h>

#include "tests/strategies/perfect.h"
#include "tests/strategies/plain_network.h"
#include "tests/support/testing.h"

static const char *const games[] = {"dujoku:size=4x4", "isola:size=4x4,starts=fixed", "hip:size=4"};

// Random positions, each with a random value and random visits to its first moves.
static Batch random_batch(const Game *game, const Network *network, int size, Rng *rng) {
    Batch batch;
    Error error;
    require(batch_create(&batch, game, &network->shape, size, 1, &error), "%s", error.message);
    for (Example *example = batch.examples; example < batch.examples + size; example++) {
        Move moves[MAX_MOVES];
        testing_random_position(game, rng_below(rng, 8), rng, &example->state);
        int count = game->ops->moves(game, &example->state, moves);
        example->value = (float)(2 * rng_unit(rng) - 1);
        example->count = 1 + rng_below(rng, count < EXAMPLE_MOVES ? count : EXAMPLE_MOVES);
        for (int i = 0; i < example->count; i++) {
            example->moves[i] = moves[i];
            example->visits[i] = (uint16_t)(1 + rng_below(rng, 50));
        }
    }
    return batch;
}

static double plain_loss(const Batch *batch, const Network *network) {
    double loss = 0;
    for (const Example *example = batch->examples; example < batch->examples + batch->size;
         example++) {
        double priors[MAX_MOVES], visits = 0, surprise = 0;
        double value = plain_evaluate(network, batch->game, &example->state, priors);
        for (int i = 0; i < example->count; i++) {
            visits += example->visits[i];
            surprise -= example->visits[i] * log(priors[i]);
        }
        loss += surprise / visits - (1 + example->value) / 2 * log((1 + value) / 2) -
                (1 - example->value) / 2 * log((1 - value) / 2);
    }
    return loss / batch->size;
}

TEST(gradients_match_finite_differences) {
    Rng rng = {1};
    for (size_t g = 0; g < COUNT_OF(games); g++) {
        Game *game = testing_game(games[g], NULL, &(State){0});
        Network network = plain_random_network(game, 64, 2, &rng);
        Network gradient = plain_random_network(game, 64, 2, &rng);
        Batch batch = random_batch(game, &network, 3, &rng);
        Loss loss = batch_gradient(&batch, &network, &gradient);
        assert_near(loss.policy + loss.value, plain_loss(&batch, &network), 1e-5);
        int rows = (int)(shape_weights(&network.shape) / 64), steep = 0;
        for (int row = 0; row < rows; row++) { // one weight of every row, so of every bias too
            int at = row * 64 + rng_below(&rng, 64);
            float weight = network.weights[at], up = weight + 1e-6F, down = weight - 1e-6F;
            network.weights[at] = up;
            double rise = plain_loss(&batch, &network);
            network.weights[at] = down;
            rise -= plain_loss(&batch, &network);
            network.weights[at] = weight;
            assert_near(gradient.weights[at], rise / ((double)up - down), 1e-6);
            steep += fabsf(gradient.weights[at]) > 1e-4F;
        }
        assert_true(steep > rows / 4);
        batch_destroy(&batch);
        network_destroy(&gradient);
        network_destroy(&network);
        game_close(game);
    }
}

// With one move and a win as the targets, the losses are the logarithms of the two outputs.
TEST(the_playing_network_is_the_training_one) {
    Rng rng = {2};
    for (int i = 0; i < SAMPLES(60); i++) {
        Game *game = testing_game(games[i % COUNT_OF(games)], NULL, &(State){0});
        Network network = plain_random_network(game, 128, 3, &rng);
        Network gradient = plain_random_network(game, 128, 3, &rng);
        Batch batch = random_batch(game, &network, 1, &rng);
        Example *example = batch.examples;
        Move moves[MAX_MOVES];
        float priors[MAX_MOVES];
        int count = game->ops->moves(game, &example->state, moves), move = rng_below(&rng, count);
        example->moves[0] = moves[move];
        example->value = 1;
        example->count = 1;
        Loss loss = batch_gradient(&batch, &network, &gradient);
        float value =
            CPU_PICK(network_evaluate)(&network, game, &example->state, moves, count, priors);
        assert_near(exp(-loss.policy), priors[move], 1e-5);
        assert_near(2 * exp(-loss.value) - 1, value, 1e-5);
        batch_destroy(&batch);
        network_destroy(&gradient);
        network_destroy(&network);
        game_close(game);
    }
}

TEST(draws_come_from_the_newer_examples_of_the_ring) {
    Example example = {0};
    Rng rng = {3};
    Game *game = testing_game("hip:size=4", NULL, &example.state);
    Examples ring = examples_new(game, 5);
    for (int i = 0; i < 12; i++) {
        example.value = (float)i;
        examples_add(&ring, &example);
    }
    unsigned seen = 0;
    for (int i = 0; i < 200; i++) {
        examples_draw(&ring, game, &rng, &example);
        seen |= 1U << (int)example.value;
    }
    assert_int_equal(seen, 31 << 7);
    g_free(ring.bytes);
    game_close(game);
}

static bool go_on(void *context) {
    (void)context;
    return true;
}

// Over late positions: the share in which the bare policy throws the result away, and the value's
// mean squared error.
static Loss mistakes(const Learner *learner) {
    enum { POSITIONS = 300 };
    const Game *game = learner->game;
    Puct *puct = learner->players;
    Rng rng = {4};
    Loss loss = {0};
    for (int i = 0; i < POSITIONS; i++) {
        State state;
        perfect_late_position(game, 200, &rng, &state);
        puct_begin(puct, &state);
        int best = perfect_value(game, &state), truth = (best > 0) - (best < 0);
        int kept = perfect_move_value(game, &state, puct_best(puct->nodes)->move);
        loss.policy += ((kept > 0) - (kept < 0) != truth) / (double)POSITIONS;
        loss.value += pow(puct->nodes->value - (double)truth, 2) / POSITIONS;
    }
    return loss;
}

TEST(a_short_training_learns) {
    Game *game = testing_game("dujoku:size=4x4", NULL, &(State){0});
    Learner learner;
    Error error;
    LearnerOptions options = {.seed = 1, .width = 64, .layers = 2, .playouts = 25, .threads = 2};
    require(learner_create(&learner, game, &options, &error), "%s", error.message);
    Loss before = mistakes(&learner);
    for (int round = 0; round < 30; round++)
        require(learner_round(&learner, ROUND_GAMES, go_on, NULL, &error), "%s", error.message);
    Loss after = mistakes(&learner);
    print_message("mistakes %.3f to %.3f, value error %.3f to %.3f\n", before.policy, after.policy,
                  before.value, after.value);
    assert_true(after.policy < before.policy / 2);
    assert_true(after.value < before.value / 2);
    learner_destroy(&learner);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_match_finite_differences),
        cmocka_unit_test(the_playing_network_is_the_training_one),
        cmocka_unit_test(draws_come_from_the_newer_examples_of_the_ring),
        cmocka_unit_test(a_short_training_learns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
