// Starting and ending a program. process_io.c has the conversation in between.
#include "harness/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/support/program.h"

enum { LAUNCH_SECONDS = 600 }; // for exec itself, which only a dead file server makes slow
enum { OUTPUT_EXPLAINED = 400, MEASURE_MS = 50 };

// Returns 0 or an errno. Leaves -1 for the ends that it could not open.
static int open_streams(int ours[STREAM_COUNT], int theirs[STREAM_COUNT]) {
    int cause = 0;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        int ends[2] = {-1, -1};
        if (stream == STREAM_LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                                      : pipe2(ends, O_CLOEXEC))
            cause = errno;
        ours[stream] = ends[stream == STREAM_INPUT];
        theirs[stream] = ends[stream != STREAM_INPUT];
        if (!cause && fcntl(ours[stream], F_SETFL, O_NONBLOCK) < 0)
            cause = errno;
    }
    return cause;
}

static void close_stream(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void close_streams(Process *process) {
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        close_stream(&process->streams[stream]);
    close_stream(&process->unread);
    process->supervisor = 0;
}

bool process_start(Process *process, const Launch *launch, Error *error) {
    process->memory_limit = launch->memory;
    process->log_ended = process->has_exited = false;
    process->exit = (Exit){0};
    process->usage = (Usage){0};
    process->bytes_sent = process->log.length = process->last_lines.length = 0;
    process->fault = TERMINATION_NORMAL;
    lines_reset(&process->output);
    if (launch->memory && !usage_check_meter(error))
        return false;
    int theirs[STREAM_COUNT], cause = open_streams(process->streams, theirs);
    if (!cause)
        cause = supervisor_spawn(launch, theirs, &process->supervisor);
    process->unread = theirs[STREAM_INPUT];
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++)
        close_stream(&theirs[stream]);
    if (cause) {
        close_streams(process);
        return program_refuse(cause, *launch->command, error);
    }
    if (!process_hear_supervisor(process, LAUNCH_SECONDS, &cause, sizeof cause))
        cause = ECHILD;
    if (!cause)
        return true;
    process_stop(process, 0);
    if (process->stop && atomic_load(process->stop))
        return error_interrupted(error);
    return program_refuse(cause, *launch->command, error);
}

// Takes in the supervisor's answer or its last word, if one has arrived.
static void read_report(Process *process) {
    Exit report;
    if (process->has_exited ||
        read(process->streams[STREAM_LIFELINE], &report, sizeof report) != sizeof report)
        return;
    process->usage = report.usage;
    process->has_exited = report.status != STILL_RUNNING;
    if (process->has_exited)
        process->exit = report;
}

bool process_stop(Process *process, double grace_seconds) {
    if (!process->supervisor)
        return true;
    close_stream(&process->streams[STREAM_INPUT]);
    Termination fault = process->fault;
    if (grace_seconds > 0 && !process->has_exited)
        process->has_exited =
            process_hear_supervisor(process, grace_seconds, &process->exit, sizeof process->exit);
    process->fault = fault;
    bool has_left = process->has_exited;
    shutdown(process->streams[STREAM_LIFELINE], SHUT_WR);
    while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    read_report(process);
    process_drain_log(process);
    process_discard(process, true);
    close_streams(process);
    return has_left;
}

// The supervisor does the measuring, since it alone has seen what came before.
static Usage measure(Process *process) {
    if (process->supervisor && !process->has_exited) {
        struct pollfd answer = {process->streams[STREAM_LIFELINE], POLLIN};
        send(answer.fd, "?", 1, MSG_NOSIGNAL); // if it has left, its last word is waiting
        while (poll(&answer, 1, -1) < 0 && errno == EINTR)
            continue;
        read_report(process);
    }
    process->measured_at = clock_seconds();
    return process->has_exited ? process->exit.usage : process->usage;
}

// Measuring costs as much as several moves of a quick game.
static bool is_recent(const Process *process) {
    return process->supervisor && !process->has_exited &&
           1000 * (clock_seconds() - process->measured_at) < MEASURE_MS;
}

Usage process_usage(Process *process) {
    return is_recent(process) && usage_update_time(&process->usage) ? process->usage
                                                                    : measure(process);
}

// A child that has started since the last measuring is left to the supervisor's own checks.
bool process_check_memory(Process *process, Error *error) {
    if (!process->memory_limit ||
        (is_recent(process) && usage_is_surely_within(&process->usage, process->memory_limit)))
        return true;
    uint64_t memory = measure(process).memory;
    if (memory <= process->memory_limit)
        return true;
    process->fault = TERMINATION_MEMORY;
    return error_input(error, "used %.1f MiB of memory, over its limit of %g",
                       (double)memory / (1 << 20), (double)process->memory_limit / (1 << 20));
}

void process_explain(const Process *process, Error *error) {
    log_explain(&process->last_lines, "output", OUTPUT_EXPLAINED, error);
    log_explain(&process->log, "log", sizeof process->log.bytes, error);
}
