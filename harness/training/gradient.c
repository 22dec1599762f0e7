#include "harness/training/gradient.h"

#include <math.h>
#include <stdlib.h>

static bool matrix_create(Matrix *matrix, int rows, int columns, Error *error) {
    *matrix =
        matrix_of(allocate((size_t)rows * (size_t)columns, sizeof(float), error), rows, columns);
    return matrix->values;
}

bool batch_create(Batch *batch, const Game *game, const Shape *shape, const Blas *blas, int size,
                  Error *error) {
    *batch = (Batch){game, *blas, allocate((size_t)size, sizeof(Example), error), size};
    bool ok = batch->examples && matrix_create(&batch->inputs, size, shape->inputs + 1, error) &&
              matrix_create(&batch->stream, size, shape->width, error) &&
              matrix_create(&batch->outputs, size, shape->slots + 1, error) &&
              matrix_create(&batch->stream_slopes, size, shape->width, error) &&
              matrix_create(&batch->active_slopes, size, shape->width, error);
    for (int layer = 0; ok && layer < shape->layers; layer++)
        ok = matrix_create(&batch->actives[layer], size, shape->width + 1, error);
    return ok;
}

void batch_destroy(Batch *batch) {
    free(batch->examples);
    free(batch->inputs.values);
    free(batch->stream.values);
    free(batch->outputs.values);
    free(batch->stream_slopes.values);
    free(batch->active_slopes.values);
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        free(batch->actives[layer].values);
}

static Matrix input_weights(const Network *network) {
    return matrix_of(network->weights, network->shape.inputs + 1, network->shape.width);
}

static Matrix layer_weights(const Network *network, int layer) {
    const Shape *shape = &network->shape;
    return matrix_of(network->weights + shape_offset(shape, layer),
                     1 + (layer == shape->layers ? shape->slots : shape->width), shape->width);
}

// These two work on WIDTH_STEP floats: a fixed count lets the compiler use vectors.
static void rectify(float *restrict actives, const float *restrict stream) {
    for (int i = 0; i < WIDTH_STEP; i++)
        actives[i] = stream[i] > 0 ? stream[i] : 0;
}

static void add_where_active(float *restrict sums, const float *restrict slopes,
                             const float *restrict actives) {
    for (int i = 0; i < WIDTH_STEP; i++) {
        float slope = slopes[i];
        sums[i] += actives[i] > 0 ? slope : 0;
    }
}

static void forward(Batch *batch, const Network *network) {
    const Shape *shape = &network->shape;
    for (int row = 0; row < batch->size; row++) {
        uint8_t planes[MAX_INPUTS];
        memset(planes, 0, (size_t)shape->inputs);
        batch->game->ops->features(batch->game, &batch->examples[row].state, planes);
        float *inputs = matrix_row(batch->inputs, row);
        for (int i = 0; i < shape->inputs; i++)
            inputs[i] = planes[i];
        inputs[shape->inputs] = 1;
    }
    blas_multiply(&batch->blas, batch->stream, BLAS_SET, batch->inputs, input_weights(network));
    for (int layer = 0; layer < shape->layers; layer++) {
        for (int row = 0; row < batch->size; row++) {
            float *actives = matrix_row(batch->actives[layer], row);
            for (int at = 0; at < shape->width; at += WIDTH_STEP)
                rectify(actives + at, matrix_row(batch->stream, row) + at);
            actives[shape->width] = 1;
        }
        blas_multiply(&batch->blas, batch->stream, BLAS_ADD, batch->actives[layer],
                      layer_weights(network, layer));
    }
    blas_multiply(&batch->blas, batch->outputs, BLAS_SET, batch->stream,
                  matrix_transposed(layer_weights(network, shape->layers)));
}

static float move_logit(const Game *game, Move move, const float *outputs) {
    int slots[2];
    return game->ops->move_slots(game, move, slots) == 1 ? outputs[slots[0]]
                                                         : outputs[slots[0]] + outputs[slots[1]];
}

static void add_to_slots(const Game *game, Move move, float amount, float *slopes) {
    int slots[2];
    for (int part = game->ops->move_slots(game, move, slots); part-- > 0;)
        slopes[slots[part]] += amount;
}

// These two return an example's loss, and replace its outputs with their slopes times `share`.
static float policy_loss(const Game *game, const Example *example, float share, float *outputs) {
    Move moves[MAX_MOVES];
    float odds[MAX_MOVES], highest = -INFINITY, sum = 0, visits = 0, target_logit = 0;
    int count = game->ops->moves(game, &example->state, moves);
    for (int i = 0; i < count; i++) {
        odds[i] = move_logit(game, moves[i], outputs);
        highest = odds[i] > highest ? odds[i] : highest;
    }
    for (int i = 0; i < count; i++) {
        float below = odds[i] - highest;
        sum += odds[i] = below > -30 ? expf(below) : 0; // subnormal slopes would be very slow
    }
    for (int i = 0; i < example->count; i++) {
        visits += example->visits[i];
        target_logit += example->visits[i] * move_logit(game, example->moves[i], outputs);
    }
    memset(outputs, 0, (size_t)(game->policy_planes * game->cells) * sizeof *outputs);
    for (int i = 0; i < count; i++)
        add_to_slots(game, moves[i], share * odds[i] / sum, outputs);
    for (int i = 0; i < example->count; i++)
        add_to_slots(game, example->moves[i], -share * example->visits[i] / visits, outputs);
    return highest + logf(sum) - target_logit / visits;
}

static float value_loss(const Example *example, float share, float *output) {
    float logit = *output, target = (1 + example->value) / 2;
    *output = share * ((1 + tanhf(logit / 2)) / 2 - target);
    return fmaxf(logit, 0) + log1pf(expf(-fabsf(logit))) - target * logit;
}

static void backward(Batch *batch, const Network *network, Network *gradient) {
    const Blas *blas = &batch->blas;
    const Shape *shape = &network->shape;
    Matrix slopes = batch->stream_slopes;
    blas_multiply(blas, layer_weights(gradient, shape->layers), BLAS_SET,
                  matrix_transposed(batch->outputs), batch->stream);
    blas_multiply(blas, slopes, BLAS_SET, batch->outputs, layer_weights(network, shape->layers));
    for (int layer = shape->layers; layer-- > 0;) {
        Matrix actives = batch->actives[layer], without_bias = layer_weights(network, layer);
        without_bias.rows--;
        blas_multiply(blas, layer_weights(gradient, layer), BLAS_SET, matrix_transposed(actives),
                      slopes);
        blas_multiply(blas, batch->active_slopes, BLAS_SET, slopes,
                      matrix_transposed(without_bias));
        for (int row = 0; row < batch->size; row++)
            for (int at = 0; at < shape->width; at += WIDTH_STEP)
                add_where_active(matrix_row(slopes, row) + at,
                                 matrix_row(batch->active_slopes, row) + at,
                                 matrix_row(actives, row) + at);
    }
    blas_multiply(blas, input_weights(gradient), BLAS_SET, matrix_transposed(batch->inputs),
                  slopes);
}

Loss batch_gradient(Batch *batch, const Network *network, Network *gradient) {
    forward(batch, network);
    Loss loss = {0};
    float share = 1 / (float)batch->size;
    for (int row = 0; row < batch->size; row++) {
        const Example *example = &batch->examples[row];
        float *outputs = matrix_row(batch->outputs, row);
        loss.policy += (double)share * policy_loss(batch->game, example, share, outputs);
        loss.value += (double)share * value_loss(example, share, outputs + network->shape.slots);
    }
    backward(batch, network, gradient);
    return loss;
}
