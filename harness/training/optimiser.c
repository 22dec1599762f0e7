#include "harness/training/optimiser.h"

#include <math.h>

#define FIRST_RATE 2e-3
#define WARM_UP_STEPS 50.0
#define SLOW_DOWN_STEPS 4000.0 // from here on, the rate falls with the root of the steps
#define WEIGHT_DECAY 0.05F
#define MEAN_MEMORY 0.9F
#define SQUARE_MEMORY 0.99F

bool optimiser_create(Optimiser *optimiser, const Network *network, Error *error) {
    *optimiser = (Optimiser){0};
    if (!network_create(&optimiser->current, network->shape, error) ||
        !network_create(&optimiser->average, network->shape, error) ||
        !network_create(&optimiser->mean, network->shape, error) ||
        !network_create(&optimiser->square, network->shape, error))
        return false;
    network_copy(&optimiser->current, network);
    network_copy(&optimiser->average, network);
    return true;
}

void optimiser_destroy(Optimiser *optimiser) {
    network_destroy(&optimiser->current);
    network_destroy(&optimiser->average);
    network_destroy(&optimiser->mean);
    network_destroy(&optimiser->square);
}

// WIDTH_STEP weights: a fixed count lets the compiler use vectors.
static void update(float *restrict current, float *restrict average, float *restrict mean,
                   float *restrict square, const float *restrict gradient, float rate,
                   float averaging) {
    for (int i = 0; i < WIDTH_STEP; i++) {
        float slope = gradient[i] + 1e-15F; // or an unused weight's means turn subnormal, and slow
        mean[i] += (1 - MEAN_MEMORY) * (slope - mean[i]);
        square[i] += (1 - SQUARE_MEMORY) * (slope * slope - square[i]);
        current[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-8F) + WEIGHT_DECAY * current[i]);
        average[i] += averaging * (current[i] - average[i]);
    }
}

void optimiser_step(Optimiser *optimiser, const Network *gradient) {
    double steps = (double)++optimiser->steps;
    // The warm-up also stands in for Adam's correction of its means' start at zero.
    double rate = FIRST_RATE * fmin(1, steps / WARM_UP_STEPS) / sqrt(1 + steps / SLOW_DOWN_STEPS);
    double averaging = 1 / fmin(1 + steps / 30, 2000);
    size_t count = shape_weights(&gradient->shape);
    for (size_t at = 0; at < count; at += WIDTH_STEP)
        update(optimiser->current.weights + at, optimiser->average.weights + at,
               optimiser->mean.weights + at, optimiser->square.weights + at, gradient->weights + at,
               (float)rate, (float)averaging);
}
