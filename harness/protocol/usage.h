// What a program and its descendants have used of the machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds;
    // Resident bytes: the most that one process ever held, or what they hold together now (without
    // mapped files, which they may share), whichever is more.
    uint64_t memory;
    int64_t sole_process;   // if there is just one, or else 0,
    double own_cpu_seconds; // and then its part of the time, without its ended children
} Usage;

// Of the processes below `ancestor`, as /proc shows them.
Usage usage_below(pid_t ancestor);

// Brings the time of a sole process up to date, which is far quicker. False if there is none.
bool usage_update_time(Usage *usage);

typedef void ChildVisitor(void *context, pid_t child);

// Visits the children that one thread of a process has started or inherited.
void visit_children(pid_t process, pid_t thread, ChildVisitor *visit, void *context);
