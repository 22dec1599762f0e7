// An outside program on pipes. Every wait ends at the deadline, or soon after `stop` is raised.
// An Error of the kind ERROR_INPUT is the program's own fault, and `fault` then says which.
#pragma once

#include "harness/process/lines.h"
#include "harness/process/supervisor.h"
#include "strategies/strategy.h"

// Where a game's conversations are written: each line with its time, its speaker's name and < (to
// the program), > (from it) or ! (its standard error).
typedef struct {
    FILE *out; // or NULL
    double origin;
    char name; // a seat's number, say
} Transcript;

// Start from a zeroed one, on the heap.
typedef struct {
    const atomic_bool *stop;
    bool trace; // copy the conversation to standard error
    Transcript transcript;
    Termination fault;

    pid_t supervisor; // 0 while no program runs
    int streams[STREAM_COUNT];
    int unread; // the program's end of its input: while we hold it, no write raises SIGPIPE
    uint64_t memory_limit;
    bool may_finish; // exit code 0 is no crash
    bool log_ended, has_exited;
    Exit exit;
    size_t bytes_sent;
    double allowed, spent, counted_until; // seconds
    bool is_overdue, has_just_sent;
    Usage usage;         // as it was last measured,
    double measured_at;  // and when
    Log log, last_lines; // of standard error and standard output
    Lines output;
} Process;

// Always false, as error_input is.
#define process_fault(process, kind, error, ...) \
    ((process)->fault = (kind), error_input(error, __VA_ARGS__))

bool process_start(Process *process, const Launch *launch, Error *error);
// Closes the program's input, gives it that long to leave, and kills what is left. Returns whether
// it left by itself. Its last words and its usage can still be asked for.
bool process_stop(Process *process, double grace_seconds);
// Since the program started. The memory may be a moment old.
Usage process_usage(Process *process);
// Fails if the program has gone over its limit.
bool process_check_memory(Process *process, Error *error);
// Adds the end of both streams to the message, and makes the whole of it printable.
void process_explain(const Process *process, Error *error);

// Sets the deadline for all that follows. Time in which the harness itself was suspended or held
// up does not count, neither here nor in `spent`.
void process_allow(Process *process, double seconds);
// Sends whole lines.
bool process_send(Process *process, Error *error, const char *format, ...) PRINTF_LIKE(3);
// The next line, which lasts until the next call.
char *process_receive(Process *process, Error *error);
// Drops the lines that were read and not yet handed out; with `read_more`, all that have arrived.
void process_discard(Process *process, bool read_more);
// Takes in what the program has written on standard error, without waiting.
void process_drain_log(Process *process);
// Waits for a sign of life: the program has read some of its input, or has written a line.
bool process_await_life(Process *process, Error *error);

typedef void LineVisitor(void *context, const char *line);

// Runs a program that is told nothing, and fails unless it exits with code 0 in time.
bool process_run(Process *process, const Launch *launch, double seconds, LineVisitor *visit,
                 void *context, Error *error);
