#include "tests/strategies/plain_network.h"

#include <math.h>

#include "tests/support/testing.h"

Network plain_random_network(const Game *game, int width, int layers, Rng *rng) {
    Network network;
    Error error;
    require(network_create(&network, network_shape(game, width, layers), &error), "no memory");
    for (size_t i = 0; i < shape_weights(&network.shape); i++)
        network.weights[i] = (float)((2 * rng_unit(rng) - 1) / sqrt(width));
    return network;
}

// Adds inputs * matrix + bias to the stream, and returns the weights after those.
static const float *add_layer(const float *weights, const double *inputs, int count, int width,
                              double *stream) {
    for (int row = 0; row <= count; row++)
        for (int unit = 0; unit < width; unit++)
            stream[unit] += (row < count ? inputs[row] : 1) * *weights++;
    return weights;
}

static double output(const float *head, int row, int width, const double *stream) {
    double sum = 0;
    for (int unit = 0; unit < width; unit++)
        sum += head[row * width + unit] * stream[unit];
    return sum;
}

double plain_evaluate(const Network *network, const Game *game, const State *state,
                      double priors[MAX_MOVES]) {
    Shape shape = network->shape;
    uint8_t planes[MAX_INPUTS] = {0};
    double inputs[MAX_INPUTS] = {0}, stream[MAX_WIDTH] = {0}, sum = 0;
    game->ops->features(game, state, planes);
    for (int i = 0; i < shape.inputs; i++)
        inputs[i] = planes[i];
    const float *weights = add_layer(network->weights, inputs, shape.inputs, shape.width, stream);
    for (int layer = 0; layer < shape.layers; layer++) {
        for (int unit = 0; unit < shape.width; unit++)
            inputs[unit] = fmax(0, stream[unit]);
        weights = add_layer(weights, inputs, shape.width, shape.width, stream);
    }
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = 0; i < count; i++) {
        int slots[2], parts = game->ops->move_slots(game, moves[i], slots);
        double logit = 0;
        for (int part = 0; part < parts; part++)
            logit += output(weights, slots[part], shape.width, stream);
        sum += priors[i] = exp(logit);
    }
    for (int i = 0; i < count; i++)
        priors[i] /= sum;
    return 2 / (1 + exp(-output(weights, shape.slots, shape.width, stream))) - 1;
}
