#pragma once

#include <stdint.h>
#include <time.h>

// The monotonic clock.
static inline int64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double clock_seconds(void) {
    return (double)clock_nanoseconds() * 1e-9;
}
