#include <math.h>

#include "strategies/learner/weights.h"
#include "tests/strategies/plain_network.h"
#include "tests/support/testing.h"

static const char *const games[] = {
    "dujoku",     "dujoku:size=9x9,colours=9", "isola:size=5x5", "isola:size=10x9,starts=fixed",
    "hip:size=5", "hip:size=3,cube=true",      "triples:size=5"};

TEST(every_cpu_gives_the_same_bits_and_agrees_with_plain_arithmetic) {
    Rng rng = {1};
    for (size_t g = 0; g < COUNT_OF(games); g++) {
        State state;
        Game *game = testing_game(games[g], NULL, &state);
        Network network = plain_random_network(game, 64 * (1 + (int)g % 3), 3, &rng);
        for (int i = 0; i < SAMPLES(30); i++) {
            testing_random_position(game, 12, &rng, &state);
            Move moves[MAX_MOVES];
            float priors[MAX_MOVES], portable[MAX_MOVES];
            double plain[MAX_MOVES];
            int count = game->ops->moves(game, &state, moves);
            float value = CPU_PICK(network_evaluate)(&network, game, &state, moves, count, priors);
            float twin = network_evaluate_portable(&network, game, &state, moves, count, portable);
            assert_memory_equal(&value, &twin, sizeof value);
            assert_memory_equal(priors, portable, (size_t)count * sizeof *priors);
            assert_near(value, plain_evaluate(&network, game, &state, plain), 1e-5);
            for (int m = 0; m < count; m++)
                assert_near(priors[m] / plain[m], 1, 1e-4);
        }
        network_destroy(&network);
        game_close(game);
    }
}

TEST(results_are_finite_when_the_sums_overflow) {
    State state;
    Rng rng = {2};
    Game *game = testing_game("isola:size=4x4", NULL, &state);
    Move moves[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = game->ops->moves(game, &state, moves);
    Network network = plain_random_network(game, 64, 2, &rng);
    for (int round = 0; round < 6; round++) {
        for (size_t i = 0; i < shape_weights(&network.shape); i++)
            network.weights[i] *= 1e6F;
        float value = CPU_PICK(network_evaluate)(&network, game, &state, moves, count, priors);
        assert_near(value, 0, 1);
        double sum = 0;
        for (int m = 0; m < count; m++)
            sum += priors[m];
        assert_near(sum, 1, 1e-4);
    }
    network_destroy(&network);
    game_close(game);
}

static void assert_refused(const uint8_t *bytes, size_t size, const Game *game, const char *part) {
    Network network;
    Error error;
    require(!weights_parse(bytes, size, game, &network, &error), "accepted; wanted: %s", part);
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, part);
}

TEST(weights_come_back_exactly_or_are_refused) {
    State state;
    Error error;
    Rng rng = {3};
    Game *game = testing_game("trianon:size=3", NULL, &state);
    Game *other = testing_game("hip:size=3", NULL, &state);
    Network network = plain_random_network(game, 64, 1, &rng), copy;
    size_t size;
    uint8_t *bytes = weights_encode(&network, game, &size, &error);
    require(bytes && weights_parse(bytes, size, game, &copy, &error), "%s", error.message);
    assert_memory_equal(&copy.shape, &network.shape, sizeof copy.shape);
    assert_memory_equal(copy.weights, network.weights, shape_weights(&copy.shape) * sizeof(float));
    network_destroy(&copy);

    assert_refused(bytes, size, other, "belong to trianon:size=3, not to hip:size=3");
    assert_refused(bytes, 0, game, "empty");
    assert_refused((const uint8_t *)"{}", 2, game, "not a weights file");
    for (size_t cut = 1; cut < size; cut += cut < 400 ? 1 : 997)
        assert_refused(bytes, cut, game, "truncated");
    assert_refused(bytes, size - 1, game, "truncated");
    for (size_t at = 0; at < size; at += at < 400 || at > size - 500 ? 1 : 397) {
        bytes[at] ^= 4;
        assert_refused(bytes, size, game, "weights");
        bytes[at] ^= 4;
    }
    bytes[size / 2] ^= 1;
    assert_refused(bytes, size, game, "checksum");
    bytes[WEIGHTS_MAGIC_SIZE] = WEIGHTS_VERSION + 1;
    assert_refused(bytes, size, game, "use a newer winrate");
    free(bytes);

    network.weights[7] = NAN;
    bytes = weights_encode(&network, game, &size, &error);
    assert_refused(bytes, size, game, "not a finite number");
    free(bytes);
    network.shape.inputs--;
    bytes = weights_encode(&network, game, &size, &error);
    assert_refused(bytes, size, game, "inputs");
    free(bytes);
    network_destroy(&network);
    game_close(other);
    game_close(game);
}

// Every later version must read this file, and every CPU must get these very numbers from it.
TEST(a_version_1_file_still_means_the_same) {
    State state;
    Error error;
    Network network;
    Game *game = testing_game("trianon:size=3", "X.O/.X./... O", &state);
    require(weights_load(SOURCE_DIR "/tests/data/version-1.weights", game, &network, &error), "%s",
            error.message);
    Move moves[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = game->ops->moves(game, &state, moves);
    float value = CPU_PICK(network_evaluate)(&network, game, &state, moves, count, priors);
    require(value == 0x1.5f396cp-1F && priors[0] == 0x1.95759ap-4F, "found %a and %a", value,
            priors[0]);
    network_destroy(&network);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cpu_gives_the_same_bits_and_agrees_with_plain_arithmetic),
        cmocka_unit_test(results_are_finite_when_the_sums_overflow),
        cmocka_unit_test(weights_come_back_exactly_or_are_refused),
        cmocka_unit_test(a_version_1_file_still_means_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
