#include "harness/training/blas.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY "libopenblas.so.0"

// As it loads, OpenBLAS takes every core unless a variable says otherwise, and its OpenMP build
// heeds only OpenMP's. Outside engines get the environment as it was.
static bool load_with_threads(void **library, int threads, Error *error) {
    char **environment = environ, own[32], openmp[32];
    size_t count = 0;
    while (environment[count])
        count++;
    char **changed = allocate(count + 3, sizeof *changed, error);
    if (!changed)
        return false;
    snprintf(own, sizeof own, "OPENBLAS_NUM_THREADS=%d", threads);
    snprintf(openmp, sizeof openmp, "OMP_NUM_THREADS=%d", threads);
    char **next = changed;
    *next++ = own;
    *next++ = openmp;
    for (size_t i = 0; i < count; i++)
        if (!strstr(environment[i], "_NUM_THREADS="))
            *next++ = environment[i];
    environ = changed;
    *library = dlopen(LIBRARY, RTLD_NOW);
    environ = environment;
    free(changed);
    return true;
}

bool blas_load(Blas *blas, int threads, Error *error) {
    void *library;
    if (!load_with_threads(&library, threads, error))
        return false;
    __typeof__(openblas_set_num_threads) *set_threads =
        library ? dlsym(library, "openblas_set_num_threads") : NULL;
    blas->sgemm = set_threads ? dlsym(library, "cblas_sgemm") : NULL;
    if (!blas->sgemm)
        return error_broken(error,
                            "training needs OpenBLAS, which did not load (%s); install it, on "
                            "Debian or Ubuntu with `apt-get install libopenblas0`",
                            dlerror());
    set_threads(threads);
    return true;
}

void blas_multiply(const Blas *blas, Matrix result, BlasMode mode, Matrix a, Matrix b) {
    blas->sgemm(CblasRowMajor, a.transposed ? CblasTrans : CblasNoTrans,
                b.transposed ? CblasTrans : CblasNoTrans, result.rows, result.columns, a.columns, 1,
                a.values, a.stride, b.values, b.stride, mode == BLAS_ADD, result.values,
                result.stride);
}
