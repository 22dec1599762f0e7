#include "harness/training/gradient.h"

#include <dlfcn.h>
#include <glib.h>
#include <math.h>
#include <unistd.h>

typedef enum { SET, ADD } Mode;

// OpenBLAS is not linked, which would cost every other command its threads, time and memory. As it
// loads, it takes every core unless a variable says otherwise, and its OpenMP build heeds only
// OpenMP's. Outside engines get the environment as it was.
static bool load_openblas(Batch *batch, int threads, Error *error) {
    g_autofree char *count = g_strdup_printf("%d", threads);
    g_auto(GStrv) changed = g_environ_setenv(g_get_environ(), "OPENBLAS_NUM_THREADS", count, true);
    changed = g_environ_setenv(changed, "OMP_NUM_THREADS", count, true);
    char **environment = environ;
    environ = changed;
    void *library = dlopen("libopenblas.so.0", RTLD_NOW);
    environ = environment;
    __typeof__(openblas_set_num_threads) *set_threads =
        library ? dlsym(library, "openblas_set_num_threads") : NULL;
    batch->sgemm = set_threads ? dlsym(library, "cblas_sgemm") : NULL;
    if (!batch->sgemm)
        return error_broken(error,
                            "training needs OpenBLAS, which did not load (%s); install it, on "
                            "Debian or Ubuntu with `apt-get install libopenblas0`",
                            dlerror());
    set_threads(threads);
    return true;
}

static Matrix matrix_of(float *values, int rows, int columns) {
    return (Matrix){values, rows, columns, columns};
}

static Matrix matrix_new(int rows, int columns) {
    return matrix_of(g_new0(float, rows *columns), rows, columns);
}

static Matrix transposed(Matrix matrix) {
    return (Matrix){matrix.values, matrix.columns, matrix.rows, matrix.stride, !matrix.transposed};
}

static float *matrix_row(Matrix matrix, int row) {
    return matrix.values + (size_t)row * (size_t)matrix.stride;
}

// result = a * b, or result += a * b.
static void multiply(const Batch *batch, Matrix result, Mode mode, Matrix a, Matrix b) {
    batch->sgemm(CblasRowMajor, a.transposed ? CblasTrans : CblasNoTrans,
                 b.transposed ? CblasTrans : CblasNoTrans, result.rows, result.columns, a.columns,
                 1, a.values, a.stride, b.values, b.stride, mode == ADD, result.values,
                 result.stride);
}

bool batch_create(Batch *batch, const Game *game, const Shape *shape, int size, int threads,
                  Error *error) {
    *batch = (Batch){game,
                     g_new0(Example, size),
                     size,
                     .inputs = matrix_new(size, shape->inputs + 1),
                     .stream = matrix_new(size, shape->width),
                     .outputs = matrix_new(size, shape->slots + 1),
                     .stream_slopes = matrix_new(size, shape->width),
                     .active_slopes = matrix_new(size, shape->width)};
    for (int layer = 0; layer < shape->layers; layer++)
        batch->actives[layer] = matrix_new(size, shape->width + 1);
    return load_openblas(batch, threads, error);
}

void batch_destroy(Batch *batch) {
    g_free(batch->examples);
    g_free(batch->inputs.values);
    g_free(batch->stream.values);
    g_free(batch->outputs.values);
    g_free(batch->stream_slopes.values);
    g_free(batch->active_slopes.values);
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        g_free(batch->actives[layer].values);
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
    multiply(batch, batch->stream, SET, batch->inputs, input_weights(network));
    for (int layer = 0; layer < shape->layers; layer++) {
        for (int row = 0; row < batch->size; row++) {
            float *actives = matrix_row(batch->actives[layer], row);
            for (int at = 0; at < shape->width; at += WIDTH_STEP)
                rectify(actives + at, matrix_row(batch->stream, row) + at);
            actives[shape->width] = 1;
        }
        multiply(batch, batch->stream, ADD, batch->actives[layer], layer_weights(network, layer));
    }
    multiply(batch, batch->outputs, SET, batch->stream,
             transposed(layer_weights(network, shape->layers)));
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
    const Shape *shape = &network->shape;
    Matrix slopes = batch->stream_slopes;
    multiply(batch, layer_weights(gradient, shape->layers), SET, transposed(batch->outputs),
             batch->stream);
    multiply(batch, slopes, SET, batch->outputs, layer_weights(network, shape->layers));
    for (int layer = shape->layers; layer-- > 0;) {
        Matrix actives = batch->actives[layer], without_bias = layer_weights(network, layer);
        without_bias.rows--;
        multiply(batch, layer_weights(gradient, layer), SET, transposed(actives), slopes);
        multiply(batch, batch->active_slopes, SET, slopes, transposed(without_bias));
        for (int row = 0; row < batch->size; row++)
            for (int at = 0; at < shape->width; at += WIDTH_STEP)
                add_where_active(matrix_row(slopes, row) + at,
                                 matrix_row(batch->active_slopes, row) + at,
                                 matrix_row(actives, row) + at);
    }
    multiply(batch, input_weights(gradient), SET, transposed(batch->inputs), slopes);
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
