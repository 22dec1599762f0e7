// The network as it learns: a batch of examples forward and backward, as matrix products.
#pragma once

#include "harness/training/blas.h"
#include "harness/training/examples.h"
#include "strategies/learner/network.h"

// Cross-entropies in nats, a mean over the examples.
typedef struct {
    double policy, value;
} Loss;

// The matrices have a row for each example. Those that a bias follows end in a column of ones.
typedef struct {
    const Game *game;
    Blas blas;
    Example *examples; // the caller fills in all `size` of them
    int size;
    Matrix inputs, stream, actives[MAX_LAYERS], outputs, stream_slopes, active_slopes;
} Batch;

// Destroy it even if this fails.
bool batch_create(Batch *batch, const Game *game, const Shape *shape, const Blas *blas, int size,
                  Error *error);
void batch_destroy(Batch *batch);

// Sets `gradient` to the slope of policy loss + value loss for each weight.
Loss batch_gradient(Batch *batch, const Network *network, Network *gradient);
