// What a program and its descendants have used of the machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "engine/base/error.h"

typedef struct {
    double cpu_seconds;
    uint64_t memory;        // the most bytes that they held at once, without mapped files
    int64_t sole_process;   // if there is just one, or else 0,
    double own_cpu_seconds; // and then its part of the time, without its ended children
} Usage;

// What one reading leaves for the next. Start from one that is zeroed but for its limit.
typedef struct {
    uint64_t limit, peak; // bytes; the limit is 0 if there is none
    uint64_t held, high_water, mapped, faults;
    uint64_t counted_twice; // of the resident bytes, at the last walk of the page tables
    double next_walk;       // on clock_seconds
} Meter;

// Of the processes below this one, as /proc shows them.
Usage usage_of_descendants(Meter *meter);
// Fails if /proc does not show all that the meter needs.
bool usage_check_meter(Error *error);

// Brings the time of a sole process up to date, which is far quicker. False if there is none.
bool usage_update_time(Usage *usage);

// Whether there was a sole process, and it has never had more than that resident. Quick too.
bool usage_is_surely_within(const Usage *usage, uint64_t bytes);

typedef void ChildVisitor(void *context, pid_t child);

// Visits the children that one thread of a process has started or inherited.
void visit_children(pid_t process, pid_t thread, ChildVisitor *visit, void *context);
