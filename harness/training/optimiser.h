// AdamW, with a running average of the weights. The average is what plays: it is free of the noise
// of the last steps, so the learning rate need not know when a training will end.
#pragma once

#include "strategies/learner/network.h"

typedef struct {
    Network current, average;
    Network mean, square; // running means of the gradient and of its square
    uint64_t steps;
} Optimiser;

// Starts from `network`. Destroy it even if this fails.
bool optimiser_create(Optimiser *optimiser, const Network *network, Error *error);
void optimiser_destroy(Optimiser *optimiser);

void optimiser_step(Optimiser *optimiser, const Network *gradient);
