// The policy and value network: a dense residual net over a game's features.
//
//     stream  = bias + the rows of the features that are set
//     stream += bias + max(stream, 0) * matrix         once for each layer
//     slot    = stream . its row                       a move's logit is the sum of its slots
//     value   = 2 * sigmoid(stream . its row) - 1      for the mover: 1 is a win, -1 a loss
//
// Every weight lies in one table of rows, each `width` floats long:
//
//     | inputs | bias | width | bias | ... | width | bias | slots | value |
//      `-- input ----' `-- layer 0 -'       `-- last ----' `--- head ----'
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

enum {
    WIDTH_STEP = 64, // a width is a multiple of this
    MAX_WIDTH = 1024,
    MAX_LAYERS = 16,
    MAX_INPUTS = 64 * MAX_CELLS,
    MAX_SLOTS = 32 * MAX_CELLS,
};

typedef struct {
    int inputs, slots, width, layers;
} Shape;

typedef struct {
    Shape shape;
    float *weights; // owned
} Network;

// Where a layer's rows start. The head is layer number `layers`.
static inline size_t shape_offset(const Shape *shape, int layer) {
    return (size_t)(shape->inputs + 1 + layer * (shape->width + 1)) * (size_t)shape->width;
}

static inline size_t shape_weights(const Shape *shape) {
    return shape_offset(shape, shape->layers) + (size_t)(shape->slots + 1) * (size_t)shape->width;
}

// A pure duel that describes itself to a learner.
bool network_fits(const Game *game);
Shape network_shape(const Game *game, int width, int layers);

// All weights are zero.
bool network_create(Network *network, Shape shape, Error *error);
void network_destroy(Network *network);
// Both have the same shape.
void network_copy(Network *to, const Network *from);
// The start of a training: a uniform policy and a value of 0, over a random stream.
void network_randomise(Network *network, Rng *rng);

// Returns the value of an unfinished position and sets the probability of each of its legal
// `moves`. The arithmetic has one fixed order, so every CPU gives the same bits, and the results
// are finite whatever the weights.
typedef float NetworkEvaluate(const Network *network, const Game *game, const State *state,
                              const Move *moves, int count, float priors[MAX_MOVES]);
CPU_DECLARE(NetworkEvaluate, network_evaluate);
