#include "harness/training/blas.h"

#include <dlfcn.h>
#include <stdlib.h>

#define LIBRARY "libopenblas.so.0"
#define THREADS_VARIABLE "OPENBLAS_NUM_THREADS"

// As it loads, OpenBLAS starts a thread for each core unless its variable says otherwise. Outside
// engines get the environment as it was.
static bool load_without_threads(void **library, Error *error) {
    const char *found = getenv(THREADS_VARIABLE);
    char *before = found ? duplicate(found, error) : NULL;
    bool ok = (before || !found) && setenv(THREADS_VARIABLE, "1", true) == 0;
    if (ok) {
        *library = dlopen(LIBRARY, RTLD_NOW);
        ok = (before ? setenv(THREADS_VARIABLE, before, true) : unsetenv(THREADS_VARIABLE)) == 0;
    }
    free(before);
    return ok || error_memory(error);
}

bool blas_load(Blas *blas, int threads, Error *error) {
    void *library;
    if (!load_without_threads(&library, error))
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
