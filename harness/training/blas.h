// OpenBLAS, loaded only when a training starts: linking it would cost every other command its
// threads, milliseconds and megabytes.
#pragma once

#include <cblas.h>

#include "engine/base/error.h"

typedef struct {
    __typeof__(cblas_sgemm) *sgemm;
} Blas;

// The library stays loaded. Call this before other threads start: it changes the environment.
bool blas_load(Blas *blas, int threads, Error *error);

// Row-major floats, `stride` from one row to the next.
typedef struct {
    float *values;
    int rows, columns, stride;
    bool transposed;
} Matrix;

static inline Matrix matrix_of(float *values, int rows, int columns) {
    return (Matrix){values, rows, columns, columns};
}

static inline Matrix matrix_transposed(Matrix matrix) {
    return (Matrix){matrix.values, matrix.columns, matrix.rows, matrix.stride, !matrix.transposed};
}

static inline float *matrix_row(Matrix matrix, int row) {
    return matrix.values + (size_t)row * (size_t)matrix.stride;
}

typedef enum { BLAS_SET, BLAS_ADD } BlasMode;

// result = a * b, or result += a * b.
void blas_multiply(const Blas *blas, Matrix result, BlasMode mode, Matrix a, Matrix b);
