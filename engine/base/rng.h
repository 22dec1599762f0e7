// Random streams (SplitMix64) and the hash that they are built on.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t counter;
} Rng;

#define GOLDEN_RATIO_64 UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_scramble(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    return hash_scramble(hash * GOLDEN_RATIO_64 + value + GOLDEN_RATIO_64);
}

// Stored in databases and weights files, so its values must never change.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

static inline Rng rng_stream(uint64_t seed, uint64_t number, uint64_t purpose) {
    return (Rng){hash_add(hash_add(hash_add(0, seed), number), purpose)};
}

static inline uint64_t rng_next(Rng *rng) {
    return hash_scramble(rng->counter += GOLDEN_RATIO_64);
}

// Uniform in [0, count). A choice of one draws nothing: it is no random choice.
static inline int rng_below(Rng *rng, int count) {
    return count <= 1 ? 0 : (int)((__uint128_t)rng_next(rng) * (unsigned)count >> 64);
}

// Uniform in [0, 1).
static inline double rng_unit(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}
