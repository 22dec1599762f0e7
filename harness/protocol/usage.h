// What a program and its descendants have used of the machine.
#pragma once

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds;
    // Resident bytes: the most that one process ever held, or what they hold together now (without
    // mapped files, which they may share), whichever is more.
    uint64_t memory;
} Usage;

// Of the processes below `ancestor`, as /proc shows them.
Usage usage_below(pid_t ancestor);

typedef void ChildVisitor(void *context, pid_t child);

// Visits the children that one thread of a process has started or inherited.
void visit_children(pid_t process, pid_t thread, ChildVisitor *visit, void *context);
