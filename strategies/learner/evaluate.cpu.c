// The network as it plays: one position at a time, skipping the rows whose input is zero.
// Vectors only ever hold independent sums, so their width does not change a result.
#include <math.h>

#include "engine/base/word.h"
#include "strategies/learner/network.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES), aligned(4)));

enum { REGISTERS = 8, BLOCK = REGISTERS * LANES, DOT_SUMS = 32 };

#define UNROLLED _Pragma("GCC unroll 8")

// A bit for each of 64 floats that is above zero.
ALWAYS_INLINE uint64_t positive_mask(const float *values) {
    uint64_t mask = 0;
#ifdef __AVX2__
    UNROLLED for (int i = 0; i < 64; i += LANES) {
        mask |= (uint64_t)_mm256_movemask_ps((__m256)(*(const Floats *)(values + i) > 0)) << i;
    }
#else
    for (int i = 0; i < 64; i++)
        mask |= (uint64_t)(values[i] > 0) << i;
#endif
    return mask;
}

// A bit for each of 64 bytes that is not zero.
ALWAYS_INLINE uint64_t set_mask(const uint8_t *bytes) {
    uint64_t mask = 0;
#ifdef __AVX2__
    for (int i = 0; i < 64; i += 32) {
        __m256i loaded = _mm256_loadu_si256((const __m256i *)(bytes + i));
        mask |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(loaded, 7)) << i;
    }
#else
    for (int i = 0; i < 64; i++)
        mask |= (uint64_t)bytes[i] << i;
#endif
    return mask;
}

// stream += the sum of the listed rows, each times its scale if there are scales.
ALWAYS_INLINE void add_rows(float *stream, int width, const float *rows, const int *offsets,
                            const float *scales, int count) {
    for (int start = 0; start < width; start += BLOCK) {
        Floats sums[REGISTERS], *block = (Floats *)(stream + start);
        UNROLLED for (int r = 0; r < REGISTERS; r++) {
            sums[r] = block[r];
        }
        for (int i = 0; i < count; i++) {
            const Floats *row = (const Floats *)(rows + start + offsets[i]);
            UNROLLED for (int r = 0; r < REGISTERS; r++) {
                sums[r] += scales ? row[r] * scales[i] : row[r];
            }
        }
        UNROLLED for (int r = 0; r < REGISTERS; r++) {
            block[r] = sums[r];
        }
    }
}

static void apply_input(const Network *network, const Game *game, const State *state,
                        float *stream) {
    int inputs = network->shape.inputs, width = network->shape.width, count = 0;
    uint8_t planes[MAX_INPUTS + 64];
    int offsets[MAX_INPUTS];
    memset(planes, 0, (size_t)inputs + 64);
    game->ops->features(game, state, planes);
    for (int start = 0; start < inputs; start += 64)
        for (uint64_t mask = set_mask(planes + start); mask; mask &= mask - 1)
            offsets[count++] = (start + word_first(mask)) * width;
    memcpy(stream, network->weights + inputs * width, (size_t)width * sizeof *stream);
    add_rows(stream, width, network->weights, offsets, NULL, count);
}

static void apply_layer(const float *rows, int width, float *stream) {
    int offsets[MAX_WIDTH + 1], count = 0;
    float scales[MAX_WIDTH + 1];
    for (int start = 0; start < width; start += 64)
        for (uint64_t mask = positive_mask(stream + start); mask; mask &= mask - 1) {
            int unit = start + word_first(mask);
            offsets[count] = unit * width;
            scales[count++] = stream[unit];
        }
    offsets[count] = width * width; // the bias
    scales[count++] = 1;
    add_rows(stream, width, rows, offsets, scales, count);
}

// Keeps DOT_SUMS running sums, and then adds the upper half to the lower until one is left.
ALWAYS_INLINE float dot(const float *stream, const float *row, int width) {
    Floats sums[DOT_SUMS / LANES] = {0};
    for (int start = 0; start < width; start += DOT_SUMS) {
        UNROLLED for (int r = 0; r < DOT_SUMS / LANES; r++) {
            sums[r] += ((const Floats *)(stream + start))[r] * ((const Floats *)(row + start))[r];
        }
    }
    UNROLLED for (int half = DOT_SUMS / LANES / 2; half > 0; half /= 2) {
        UNROLLED for (int r = 0; r < half; r++) {
            sums[r] += sums[r + half];
        }
    }
    float four[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        four[i] = LANES > 4 ? sums[0][i] + sums[0][LANES - 4 + i] : sums[0][i];
    }
    return (four[0] + four[2]) + (four[1] + four[3]);
}

// e to the x for x <= 0, to five digits; libm's differs between machines. Anything below -60,
// and NaN, counts as -60.
ALWAYS_INLINE Floats exponential(Floats x) {
    const Floats zero = {0};
    const float rounder = 0x1.8p23F; // adding this leaves the nearest integer in the low bits
    Integers in_range = x > -60;
    x = (Floats)(((Integers)x & in_range) | ((Integers)(zero - 60) & ~in_range));
    Floats rounded = x * (float)M_LOG2E + rounder;
    Floats rest = x - (rounded - rounder) * (float)M_LN2, series = zero + 1.0F / 120;
    series = series * rest + 1.0F / 24;
    series = series * rest + 1.0F / 6;
    series = series * rest + 1.0F / 2;
    series = series * rest + 1;
    series = series * rest + 1;
    Integers twos = (Integers)rounded - (Integers)(zero + rounder);
    return series * (Floats)((twos + 127) << 23);
}

static void softmax(float logits[MAX_MOVES], int count, float highest) {
    for (int i = count; i % LANES; i++)
        logits[i] = highest;
    for (int i = 0; i < count; i += LANES)
        *(Floats *)(logits + i) = exponential(*(Floats *)(logits + i) - highest);
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += logits[i];
    for (int i = 0; i < count; i += LANES)
        *(Floats *)(logits + i) *= 1 / sum;
}

float VARIANT(network_evaluate)(const Network *network, const Game *game, const State *state,
                                const Move *moves, int count, float priors[MAX_MOVES]) {
    const Shape *shape = &network->shape;
    int width = shape->width;
    _Alignas(64) float stream[MAX_WIDTH];
    apply_input(network, game, state, stream);
    for (int layer = 0; layer < shape->layers; layer++)
        apply_layer(network->weights + shape_offset(shape, layer), width, stream);

    const float *head = network->weights + shape_offset(shape, shape->layers);
    float slot_logits[MAX_SLOTS], highest = -INFINITY;
    bool known[MAX_SLOTS];
    memset(known, 0, (size_t)shape->slots);
    for (int i = 0; i < count; i++) {
        int slots[2], used = game->ops->move_slots(game, moves[i], slots);
        float logit = 0;
        for (int part = 0; part < used; part++) {
            int slot = slots[part];
            if (!known[slot])
                slot_logits[slot] = dot(stream, head + slot * width, width);
            known[slot] = true;
            logit += slot_logits[slot];
        }
        priors[i] = logit;
        highest = logit > highest ? logit : highest;
    }
    softmax(priors, count, highest);

    float logit = dot(stream, head + shape->slots * width, width);
    float odds = exponential((Floats){-fabsf(logit)})[0], size = (1 - odds) / (1 + odds);
    return logit < 0 ? -size : size;
}
