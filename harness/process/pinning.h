// The CPUs that workers may use. With --pin, each worker, and the programs that it starts, stay on
// one CPU.
#pragma once

#include "engine/base/error.h"

// How many CPUs' worth of time the cgroups of a process allow it, rounded up; INT_MAX for no quota.
// `process` is its folder in /proc.
int cpus_in_quota(const char *process);
// The CPUs that this process may run on, or its quota if that is less.
int cpus_usable(void);

// Refuses more workers than this process has CPUs.
bool pinning_check(int workers, Error *error);
// Pins the calling thread. Workers get whole cores first, and the cores' second threads after that.
bool pin_worker(int index, Error *error);
