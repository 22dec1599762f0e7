// An outside program on pipes. Every wait ends at the deadline, or soon after `stop` is raised.
// An Error of the kind ERROR_INPUT is the program's own fault, and `fault` then says which.
#pragma once

#include "harness/protocol/lines.h"
#include "harness/protocol/log.h"
#include "harness/protocol/supervisor.h"
#include "strategies/strategy.h"

// Start from a zeroed one.
typedef struct {
    const atomic_bool *stop;
    bool trace; // copy the conversation to standard error
    Termination fault;

    pid_t supervisor; // 0 while no program runs
    int streams[STREAM_COUNT];
    int unread; // the program's end of its input: while we hold it, no write raises SIGPIPE
    bool log_ended;
    size_t bytes_sent;
    double allowed_from, allowed_seconds, last_look;
    Lines output;
    Log log;
} Process;

bool process_start(Process *process, const char *folder, char *const *command, Error *error);
// Closes the program's input, gives it that long to leave, and kills what is left. Keeps the log.
void process_stop(Process *process, double grace_seconds);

// Sets the deadline for all that follows.
void process_allow(Process *process, double seconds);
// Sends whole lines.
bool process_send(Process *process, Error *error, const char *format, ...) PRINTF_LIKE(3);
// The next line, which lasts until the next call.
char *process_receive(Process *process, Error *error);
// Waits for a sign of life: the program has read some of its input, or has written a line.
bool process_await_life(Process *process, Error *error);
