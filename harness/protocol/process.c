#include "harness/protocol/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/clock.h"

enum {
    STOP_CHECK_MS = 50,
    SIGNAL_SPREAD_MS = 1000,
    EXIT_DOUBT_MS = 400,
    LAUNCH_SECONDS = 600, // for exec itself, which only a dead file server makes slow
    EXIT_SECONDS = 2,     // from the end of a program's output to its exit
    LAST_LOG_READS = 32,
};

static bool is_stopped(const Process *process) {
    return process->stop && atomic_load(process->stop);
}

void process_allow(Process *process, double seconds) {
    process->allowed_from = clock_seconds();
    process->allowed_seconds = seconds;
    process->last_look = -INFINITY;
}

// Waits a little for a stream, and meanwhile drains the log. The time is up only after a look that
// began past the deadline, so the program is not blamed when the harness itself was held up.
static bool look(Process *process, int stream, int most_ms, bool *ready, Error *error) {
    double deadline = process->allowed_from + process->allowed_seconds;
    if (is_stopped(process))
        return error_interrupted(error);
    if (process->last_look > deadline) {
        process->fault = TERMINATION_TIMEOUT;
        return error_input(error, "%s within %.4g s",
                           stream == STREAM_INPUT ? "did not read its input" : "did not answer",
                           fmax(process->allowed_seconds, 0));
    }
    process->last_look = clock_seconds();
    struct pollfd events[] = {
        {process->streams[stream], stream == STREAM_INPUT ? POLLOUT : POLLIN},
        {process->log_ended ? -1 : process->streams[STREAM_LOG], POLLIN},
    };
    int wait_ms = (int)fmax(0, fmin(most_ms, ceil((deadline - process->last_look) * 1000)));
    if (poll(events, COUNT_OF(events), wait_ms) < 0 && errno != EINTR)
        return error_broken(error, "cannot wait for the engine: %m");
    if (events[1].revents)
        process->log_ended = !log_fill(&process->log, events[1].fd);
    *ready = events[0].revents;
    return true;
}

static bool await(Process *process, int stream, Error *error) {
    for (bool ready = false; !ready;)
        if (!look(process, stream, STOP_CHECK_MS, &ready, error))
            return false;
    return true;
}

static bool hear_supervisor(Process *process, double seconds, int *number) {
    Error unused;
    process_allow(process, seconds);
    return await(process, STREAM_LIFELINE, &unused) &&
           read(process->streams[STREAM_LIFELINE], number, sizeof *number) == sizeof *number;
}

// Says why the output has ended. Always false.
static bool explain_end(Process *process, Error *error) {
    int status = 0;
    if (!hear_supervisor(process, EXIT_SECONDS, &status))
        error_input(error, "closed its output");
    else if (WIFEXITED(status))
        error_input(error, "exited with code %d", WEXITSTATUS(status));
    else
        error_input(error, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    // A job scheduler signals every process, and ours may be the last to hear of it. An engine that
    // traps the signal can exit with any code, so every end gets some benefit of the doubt.
    int signal = WIFEXITED(status) ? WEXITSTATUS(status) - 128 : WTERMSIG(status);
    int patience = signal == SIGTERM || signal == SIGINT ? SIGNAL_SPREAD_MS : EXIT_DOUBT_MS;
    for (int ms = 0; ms < patience && !is_stopped(process); ms += STOP_CHECK_MS)
        poll(NULL, 0, STOP_CHECK_MS);
    process->fault = TERMINATION_CRASH;
    return is_stopped(process) && error_interrupted(error);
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

static bool refuse_launch(int cause, const char *program, Error *error) {
    const char *fix = "check cmd and dir";
    if (cause == EMFILE || cause == EAGAIN || cause == ENOMEM)
        fix = "use fewer threads, or raise the limit with ulimit";
    else if (cause == ENOEXEC)
        fix = "a script needs a #! line, or its interpreter in cmd";
    else if (cause == EACCES)
        fix = "make it executable with chmod +x, or put its interpreter in cmd";
    else if (cause == ENOENT && !strchr(program, '/'))
        fix = "a bare name is looked up on PATH, so write ./NAME for a program in dir";
    return error_broken(error, "%s; %s", strerror(cause), fix);
}

bool process_start(Process *process, const char *folder, char *const *command, Error *error) {
    *process = (Process){.stop = process->stop, .trace = process->trace};
    int theirs[STREAM_COUNT], cause = open_streams(process->streams, theirs);
    if (!cause)
        cause = supervisor_spawn(folder, command, theirs, &process->supervisor);
    process->unread = theirs[STREAM_INPUT];
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++)
        close_stream(&theirs[stream]);
    if (cause) {
        close_streams(process);
        return refuse_launch(cause, *command, error);
    }
    if (!hear_supervisor(process, LAUNCH_SECONDS, &cause))
        cause = ECHILD;
    if (!cause)
        return true;
    process_stop(process, 0);
    if (is_stopped(process))
        return error_interrupted(error);
    return refuse_launch(cause, *command, error);
}

void process_stop(Process *process, double grace_seconds) {
    if (!process->supervisor)
        return;
    close_stream(&process->streams[STREAM_INPUT]);
    Termination fault = process->fault;
    if (grace_seconds > 0)
        hear_supervisor(process, grace_seconds, &(int){0});
    process->fault = fault;
    close_stream(&process->streams[STREAM_LIFELINE]);
    while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    for (int i = 0; i < LAST_LOG_READS && log_fill(&process->log, process->streams[STREAM_LOG]);)
        i++;
    close_streams(process);
}

static void trace(const Process *process, char direction, const char *text) {
    while (process->trace && *text) {
        int length = (int)strcspn(text, "\n");
        fprintf(stderr, "%d %c %.*s\n", process->supervisor, direction, length, text);
        text += length + (text[length] == '\n');
    }
}

bool process_send(Process *process, Error *error, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= LONGEST_LINE)
        return error_broken(error, "\"%.40s...\" is over %d bytes; shorten it", text, LONGEST_LINE);
    trace(process, '<', text);
    for (const char *rest = text; *rest;) {
        ssize_t count = write(process->streams[STREAM_INPUT], rest, (size_t)(text + length - rest));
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

char *process_receive(Process *process, Error *error) {
    char *line = lines_next(&process->output);
    for (; !line; line = lines_next(&process->output)) {
        if (process->output.ended ? !explain_end(process, error)
                                  : !await(process, STREAM_OUTPUT, error))
            return NULL;
        lines_fill(&process->output, process->streams[STREAM_OUTPUT]);
    }
    trace(process, '>', line);
    return line;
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
