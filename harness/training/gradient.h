// The network as it learns: a batch of examples forward and backward, as matrix products.
#pragma once

#include <cblas.h>

#include "harness/training/selfplay.h"
#include "strategies/learner/network.h"

// Cross-entropies in nats, a mean over the examples.
typedef struct {
    double policy, value;
} Loss;

// Row-major floats, `stride` from one row to the next.
typedef struct {
    float *values;
    int rows, columns, stride;
    bool transposed;
} Matrix;

// The matrices have a row for each example. Those that a bias follows end in a column of ones.
typedef struct {
    const Game *game;
    Example *examples; // the caller fills in all `size` of them
    int size;
    Matrix inputs, stream, outputs, stream_slopes, active_slopes, actives[MAX_LAYERS];
    __typeof__(cblas_sgemm) *sgemm;
} Batch;

// Call this before other threads start: it changes the environment. Destroy it even if this fails.
bool batch_create(Batch *batch, const Game *game, const Shape *shape, int size, int threads,
                  Error *error);
void batch_destroy(Batch *batch);

// Sets `gradient` to the slope of policy loss + value loss for each weight.
Loss batch_gradient(Batch *batch, const Network *network, Network *gradient);
