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

// Times short spans of one thread's CPU time. Reading that clock is a system call, which takes
// longer than a quick move, so it is read only after a pause long enough for another thread to have
// run.
typedef struct {
    int64_t wall, cpu; // at the last reading of both
    int64_t started;
} CpuTimer;

enum { CPU_TIMER_PAUSE_NANOSECONDS = 10000 };

static inline int64_t clock_thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline void cpu_timer_start(CpuTimer *timer) {
    timer->started = clock_nanoseconds();
    if (timer->started - timer->wall <= CPU_TIMER_PAUSE_NANOSECONDS)
        return;
    timer->cpu = clock_thread_nanoseconds();
    timer->wall = timer->started = clock_nanoseconds();
}

static inline int64_t cpu_timer_nanoseconds(const CpuTimer *timer) {
    int64_t span = clock_nanoseconds() - timer->started;
    if (span <= CPU_TIMER_PAUSE_NANOSECONDS)
        return span;
    int64_t used = clock_thread_nanoseconds() - timer->cpu - (timer->started - timer->wall);
    return used > span ? span : used > 0 ? used : 1;
}
