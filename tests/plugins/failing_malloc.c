// For LD_PRELOAD: of all the allocations in a process, only the first $ALLOCATIONS succeed.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static bool has_memory(void) {
    static atomic_long made;
    const char *limit = getenv("ALLOCATIONS");
    if (!limit || made++ < strtol(limit, NULL, 10))
        return true;
    errno = ENOMEM;
    return false;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
void *malloc(size_t size) {
    return has_memory() ? glibc_malloc(size) : NULL;
}

void *calloc(size_t count, size_t size) {
    return has_memory() ? glibc_calloc(count, size) : NULL;
}

void *realloc(void *block, size_t size) {
    return has_memory() ? glibc_realloc(block, size) : NULL;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = has_memory() ? glibc_memalign(alignment, size) : NULL;
    return *block ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
