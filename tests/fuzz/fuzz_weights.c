// A weights file. Chance would never get past the checksum, so the input is also read as edits to a
// good file, three bytes each (a place and a value), after which the checksum is put right.
#include <endian.h>
#include <math.h>

#include "strategies/learner/weights.h"
#include "tests/fuzz/fuzz.h"

static void check_file(const uint8_t *bytes, size_t size, const Game *game, const State *state) {
    Error error = {0};
    Network network;
    if (!weights_parse(bytes, size, game, &network, &error)) {
        promise_refusal(&error);
        return;
    }
    Move moves[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    float value = CPU_PICK(network_evaluate)(&network, game, state, moves, count, priors);
    promise(fabsf(value) <= 1, "the value is %g", value);
    for (int i = 0; i < count; i++)
        promise(priors[i] >= 0 && priors[i] <= 1, "a move's probability is %g", priors[i]);
    network_destroy(&network);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    State start;
    Game *game = fuzz_game("dujoku:size=2,colours=1", &start);
    check_file(data, size, game, &start);

    Error error;
    Network network;
    size_t length;
    promise(network_create(&network, network_shape(game, WIDTH_STEP, 1), &error), "no network");
    network_randomise(&network, &(Rng){1});
    uint8_t *bytes = weights_encode(&network, game, &length, &error);
    promise(bytes, "%s", error.message);
    for (; size >= 3; data += 3, size -= 3)
        bytes[(size_t)(data[0] << 8 | data[1]) % length] = data[2];
    uint64_t checksum = htole64(hash_bytes(0, bytes, length - sizeof checksum));
    memcpy(bytes + length - sizeof checksum, &checksum, sizeof checksum);
    check_file(bytes, length - (size ? *data : 0), game, &start);
    free(bytes);
    network_destroy(&network);
    game_close(game);
    return 0;
}
