#include "harness/runner/pinning.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The first CPU of the same core.
static int core_of(int cpu) {
    char path[96], text[16];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
    FILE *file = fopen(path, "re");
    long core = file && fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : cpu;
    if (file)
        fclose(file);
    return (int)core;
}

static bool read_allowed(cpu_set_t *allowed, Error *error) {
    return sched_getaffinity(getpid(), sizeof *allowed, allowed) == 0 ||
           error_broken(error, "--pin: cannot list the CPUs (%m); leave it out");
}

static bool refuse_count(int workers, const cpu_set_t *allowed, Error *error) {
    return error_input(error, "--pin: %d threads cannot each have one of %d CPUs; lower --threads",
                       workers, CPU_COUNT(allowed));
}

bool pinning_check(int workers, Error *error) {
    cpu_set_t allowed;
    return read_allowed(&allowed, error) &&
           (workers <= CPU_COUNT(&allowed) || refuse_count(workers, &allowed, error));
}

// Takes a CPU of each core, and then another of each. Returns -1 if there are too few.
static int choose_cpu(cpu_set_t left, int index) {
    while (CPU_COUNT(&left)) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
            int core = CPU_ISSET(cpu, &left) ? core_of(cpu) : -1;
            if (core < 0 || CPU_ISSET(core, &cores))
                continue;
            if (index-- == 0)
                return cpu;
            CPU_SET(core, &cores);
            CPU_CLR(cpu, &left);
        }
    }
    return -1;
}

bool pin_worker(int index, Error *error) {
    cpu_set_t allowed, own;
    if (!read_allowed(&allowed, error))
        return false;
    int cpu = choose_cpu(allowed, index);
    if (cpu < 0)
        return refuse_count(index + 1, &allowed, error);
    CPU_ZERO(&own);
    CPU_SET(cpu, &own);
    return sched_setaffinity(0, sizeof own, &own) == 0 ||
           error_broken(error, "--pin: cannot move to CPU %d (%m); leave it out", cpu);
}
