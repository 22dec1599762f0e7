#include "harness/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/support/program.h"

enum {
    STOP_CHECK_MS = 50,
    MEASURE_MS = 50,
    HELD_UP_MS = 100, // a wait that overshoots by more was not the program's doing
    SIGNAL_SPREAD_MS = 1000,
    EXIT_DOUBT_MS = 400,
    EXIT_SECONDS = 2,     // from the end of a program's output to its exit
    LAUNCH_SECONDS = 600, // for exec itself, which only a dead file server makes slow
    DRAINING_READS = 32,  // enough to empty a pipe, and not to follow a flood
    OUTPUT_EXPLAINED = 400,
};

static bool is_stopped(const Process *process) {
    return process->stop && atomic_load(process->stop);
}

static void transcribe(const Process *process, char sign, const char *text, size_t size) {
    const Transcript *transcript = &process->transcript;
    bool traced = process->trace && sign != '!';
    for (const char *end = text + size; (traced || transcript->out) && text < end; text++) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        int length = (int)((newline ? newline : end) - text);
        if (traced)
            fprintf(stderr, "%d %c %.*s\n", process->supervisor, sign, length, text);
        if (transcript->out)
            fprintf(transcript->out, "%11.6f %c %c %.*s\n", clock_seconds() - transcript->origin,
                    transcript->name, sign, length, text);
        text += length - !newline;
    }
}

// False at the end of the stream, or if nothing is waiting.
static bool read_log(Process *process) {
    char chunk[65536];
    ssize_t count = read(process->streams[STREAM_LOG], chunk, sizeof chunk);
    process->log_ended = count == 0;
    if (count <= 0)
        return false;
    log_add(&process->log, chunk, (size_t)count);
    transcribe(process, '!', chunk, (size_t)count);
    return true;
}

void process_drain_log(Process *process) {
    for (int i = 0; process->supervisor && i < DRAINING_READS && read_log(process);)
        i++;
}

void process_allow(Process *process, double seconds) {
    process->counted_until = clock_seconds();
    process->allowed = seconds;
    process->spent = 0;
    process->is_overdue = false;
}

static void count_time(Process *process, int waited_ms) {
    double now = clock_seconds(), passed = now - process->counted_until;
    process->spent += 1000 * passed > waited_ms + HELD_UP_MS ? 0 : passed;
    process->counted_until = now;
}

// Waits a little for a stream, and meanwhile drains the log. The time is up only after a look that
// began past the deadline.
static bool look(Process *process, int stream, int most_ms, bool *ready, Error *error) {
    if (is_stopped(process))
        return error_interrupted(error);
    if (process->is_overdue)
        return process_fault(process, TERMINATION_TIMEOUT, error, "%s within %.4g s",
                             stream == STREAM_INPUT ? "did not read its input" : "did not answer",
                             fmax(process->allowed, 0));
    double left = process->allowed - process->spent;
    process->is_overdue = left < 0;
    struct pollfd events[] = {
        {process->streams[stream], stream == STREAM_INPUT ? POLLOUT : POLLIN},
        {process->log_ended ? -1 : process->streams[STREAM_LOG], POLLIN},
    };
    int wait_ms = (int)fmax(0, fmin(most_ms, ceil(left * 1000)));
    if (poll(events, COUNT_OF(events), wait_ms) < 0 && errno != EINTR)
        return error_broken(error, "cannot wait for the engine: %m");
    count_time(process, wait_ms);
    if (events[1].revents)
        read_log(process);
    *ready = events[0].revents;
    return true;
}

static bool await(Process *process, int stream, Error *error) {
    for (bool ready = false; !ready;)
        if (!look(process, stream, STOP_CHECK_MS, &ready, error))
            return false;
    return true;
}

static bool hear_supervisor(Process *process, double seconds, void *message, size_t size) {
    Error unused;
    process_allow(process, seconds);
    return await(process, STREAM_LIFELINE, &unused) &&
           read(process->streams[STREAM_LIFELINE], message, size) == (ssize_t)size;
}

static void await_exit(Process *process, double seconds) {
    if (!process->has_exited)
        process->has_exited = hear_supervisor(process, seconds, &process->exit, sizeof(Exit));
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
    return memory <= process->memory_limit ||
           process_fault(process, TERMINATION_MEMORY, error,
                         "used %.1f MiB of memory, over its limit of %g",
                         (double)memory / (1 << 20), (double)process->memory_limit / (1 << 20));
}

void process_explain(const Process *process, Error *error) {
    log_explain(&process->last_lines, "output", OUTPUT_EXPLAINED, error);
    log_explain(&process->log, "log", sizeof process->log.bytes, error);
}

// Says why the output has ended. Always false.
static bool explain_end(Process *process, Error *error) {
    await_exit(process, process->may_finish ? process->allowed - process->spent : EXIT_SECONDS);
    int status = (int)process->exit.status;
    if (!process_check_memory(process, error))
        return false;
    if (!process->has_exited)
        error_input(error, "closed its output");
    else if (WIFEXITED(status))
        error_input(error, "exited with code %d", WEXITSTATUS(status));
    else
        error_input(error, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    process->fault = TERMINATION_NORMAL;
    if (process->may_finish && process->has_exited && status == 0)
        return false;
    // A job scheduler signals every process, and ours may be the last to hear of it. An engine that
    // traps the signal can exit with any code, so every end gets some benefit of the doubt.
    int signal = WIFEXITED(status) ? WEXITSTATUS(status) - 128 : WTERMSIG(status);
    int patience = signal == SIGTERM || signal == SIGINT ? SIGNAL_SPREAD_MS : EXIT_DOUBT_MS;
    for (int ms = 0; ms < patience && !is_stopped(process); ms += STOP_CHECK_MS)
        poll(NULL, 0, STOP_CHECK_MS);
    process->fault = TERMINATION_CRASH;
    return is_stopped(process) && error_interrupted(error);
}

bool process_send(Process *process, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    transcribe(process, '<', text, strlen(text));
    process->has_just_sent = true;
    for (const char *rest = text; *rest;) {
        ssize_t count = write(process->streams[STREAM_INPUT], rest, strlen(rest));
        if (count > 0) {
            rest += count;
            process->bytes_sent += (size_t)count;
        } else if (errno != EAGAIN) {
            return error_broken(error, "cannot write to the engine: %m");
        } else if (!await(process, STREAM_INPUT, error)) {
            return false;
        }
    }
    return true;
}

static char *next_line(Process *process) {
    char *line = lines_next(&process->output);
    if (line) {
        size_t length = strlen(line);
        log_add(&process->last_lines, line, length);
        log_add(&process->last_lines, "\n", 1);
        transcribe(process, '>', line, length);
    }
    return line;
}

char *process_receive(Process *process, Error *error) {
    char *line = next_line(process);
    // Writing often hands our CPU to the program, and then its answer is there without a poll.
    if (!line && process->has_just_sent && !process->transcript.out && !is_stopped(process)) {
        lines_fill(&process->output, process->streams[STREAM_OUTPUT]);
        count_time(process, 0);
        line = next_line(process);
    }
    process->has_just_sent = false;
    for (; !line; line = next_line(process)) {
        if (process->output.ended ? !explain_end(process, error)
                                  : !await(process, STREAM_OUTPUT, error))
            return NULL;
        lines_fill(&process->output, process->streams[STREAM_OUTPUT]);
    }
    return line;
}

void process_discard(Process *process, bool read_more) {
    struct pollfd event = {process->streams[STREAM_OUTPUT], POLLIN};
    for (int reads = 0;; reads++) {
        while (next_line(process))
            continue;
        if (!read_more || reads == DRAINING_READS || process->output.ended ||
            poll(&event, 1, 0) <= 0)
            return;
        lines_fill(&process->output, event.fd);
    }
}

bool process_await_life(Process *process, Error *error) {
    for (bool ready = false;;) {
        int unread = 0, written = 0;
        ioctl(process->unread, FIONREAD, &unread);
        ioctl(process->streams[STREAM_OUTPUT], FIONREAD, &written);
        if ((size_t)unread < process->bytes_sent || written)
            return true;
        if (ready)
            return explain_end(process, error);
        if (!look(process, STREAM_OUTPUT, 1, &ready, error))
            return false;
    }
}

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
    if (!hear_supervisor(process, LAUNCH_SECONDS, &cause, sizeof cause))
        cause = ECHILD;
    if (!cause)
        return true;
    process_stop(process, 0);
    if (is_stopped(process))
        return error_interrupted(error);
    return program_refuse(cause, *launch->command, error);
}

bool process_stop(Process *process, double grace_seconds) {
    if (!process->supervisor)
        return true;
    close_stream(&process->streams[STREAM_INPUT]);
    Termination fault = process->fault;
    if (grace_seconds > 0)
        await_exit(process, grace_seconds);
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

bool process_run(Process *process, const Launch *launch, double seconds, LineVisitor *visit,
                 void *context, Error *error) {
    process->may_finish = true;
    if (!process_start(process, launch, error))
        return false;
    process_allow(process, seconds);
    for (const char *line; (line = process_receive(process, error));)
        visit(context, line);
    if (!process->has_exited)
        process->fault = TERMINATION_TIMEOUT;
    process_stop(process, 0);
    return error->kind == ERROR_INPUT && process->fault == TERMINATION_NORMAL;
}
