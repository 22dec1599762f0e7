// Several small random numbers from one random word, for playouts: each roll takes the word's
// leading digit in base `count`. While the counts multiply to less than 2^32, no chance is off by
// more than one part in 2^32.
#pragma once

#include "engine/base/rng.h"

// Uniform in [0, count), from a word that rng_next gave.
static inline int dice_roll(uint64_t *dice, int count) {
    __uint128_t product = (__uint128_t)*dice * (unsigned)count;
    *dice = (uint64_t)product;
    return (int)(product >> 64);
}
