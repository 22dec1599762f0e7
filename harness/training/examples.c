#include "harness/training/examples.h"

#include <stdlib.h>

// The older half of a training came from a much weaker network, and is left out once there are
// enough examples without it.
enum { SMALLEST_WINDOW = 10000 };

bool examples_create(Examples *examples, const Game *game, size_t capacity, Error *error) {
    size_t stride = example_size(game);
    *examples = (Examples){allocate(capacity, stride, error), stride, capacity};
    return examples->bytes;
}

void examples_destroy(Examples *examples) {
    free(examples->bytes);
}

static uint8_t *place(const Examples *examples, uint64_t number) {
    return examples->bytes + number % examples->capacity * examples->stride;
}

void examples_add(Examples *examples, const Example *example) {
    memcpy(place(examples, examples->added++), example, examples->stride);
}

void examples_get(const Examples *examples, uint64_t number, Example *example) {
    memcpy(example, place(examples, number), examples->stride);
}

void examples_set_value(Examples *examples, uint64_t number, float value) {
    memcpy(place(examples, number) + offsetof(Example, value), &value, sizeof value);
}

void examples_draw(const Examples *examples, const Game *game, Rng *rng, Example *example) {
    uint64_t window = examples->added / 2 > SMALLEST_WINDOW ? examples->added / 2 : SMALLEST_WINDOW;
    if (window > examples_held(examples))
        window = examples_held(examples);
    examples_get(examples, examples->added - 1 - (uint64_t)rng_below(rng, (int)window), example);
    if (game->ops->transform)
        game->ops->transform(game, &example->state, example->moves, example->count, rng);
}
