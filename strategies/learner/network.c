#include "strategies/learner/network.h"

#include <math.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

bool network_fits(const Game *game) {
    return game_is_pure_duel(game) && game->ops->features && game->ops->move_slots &&
           game->feature_planes > 0 && game->policy_planes > 0 &&
           game->feature_planes * game->cells <= MAX_INPUTS &&
           game->policy_planes * game->cells <= MAX_SLOTS;
}

Shape network_shape(const Game *game, int width, int layers) {
    return (Shape){game->feature_planes * game->cells, game->policy_planes * game->cells, width,
                   layers};
}

bool network_create(Network *network, Shape shape, Error *error) {
    size_t size = shape_weights(&shape) * sizeof(float);
    *network = (Network){shape, aligned_alloc(CACHE_LINE, size)};
    if (!network->weights)
        return error_memory(error);
    memset(network->weights, 0, size);
    return true;
}

void network_destroy(Network *network) {
    free(network->weights);
    network->weights = NULL;
}

void network_copy(Network *to, const Network *from) {
    memcpy(to->weights, from->weights, shape_weights(&from->shape) * sizeof(float));
}

static void fill_uniform(float *weights, int count, double variance, Rng *rng) {
    double reach = sqrt(3 * variance);
    for (int i = 0; i < count; i++)
        weights[i] = (float)((2 * rng_unit(rng) - 1) * reach);
}

void network_randomise(Network *network, Rng *rng) {
    const Shape *shape = &network->shape;
    int width = shape->width;
    fill_uniform(network->weights, shape->inputs * width, 1.0 / shape->inputs, rng);
    for (int layer = 0; layer < shape->layers; layer++)
        fill_uniform(network->weights + shape_offset(shape, layer), width * width,
                     1.0 / (width * shape->layers), rng);
}
