// The conversation with a program that runs, and its deadlines.
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/process/process.h"

enum {
    STOP_CHECK_MS = 50,
    HELD_UP_MS = 100, // a wait that overshoots by more was not the program's doing
    SIGNAL_SPREAD_MS = 1000,
    EXIT_DOUBT_MS = 400,
    EXIT_SECONDS = 2,    // from the end of a program's output to its exit
    DRAINING_READS = 32, // enough to empty a pipe, and not to follow a flood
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
    if (process->is_overdue) {
        process->fault = TERMINATION_TIMEOUT;
        return error_input(error, "%s within %.4g s",
                           stream == STREAM_INPUT ? "did not read its input" : "did not answer",
                           fmax(process->allowed, 0));
    }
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

bool process_hear_supervisor(Process *process, double seconds, void *message, size_t size) {
    Error unused;
    process_allow(process, seconds);
    return await(process, STREAM_LIFELINE, &unused) &&
           read(process->streams[STREAM_LIFELINE], message, size) == (ssize_t)size;
}

// Says why the output has ended. Always false.
static bool explain_end(Process *process, Error *error) {
    if (!process->has_exited)
        process->has_exited = process_hear_supervisor(
            process, process->may_finish ? process->allowed - process->spent : EXIT_SECONDS,
            &process->exit, sizeof process->exit);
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

static bool send_bytes(Process *process, const char *rest, size_t size, Error *error) {
    while (size) {
        ssize_t count = write(process->streams[STREAM_INPUT], rest, size);
        if (count > 0) {
            rest += count;
            size -= (size_t)count;
            process->bytes_sent += (size_t)count;
        } else if (errno != EAGAIN) {
            return error_broken(error, "cannot write to the engine: %m");
        } else if (!await(process, STREAM_INPUT, error)) {
            return false;
        }
    }
    return true;
}

bool process_send(Process *process, Error *error, const char *format, ...) {
    char usual[4096], *text = usual;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof usual) {
        va_start(arguments, format);
        length = vasprintf(&text, format, arguments);
        va_end(arguments);
    }
    if (length < 0)
        return error_memory(error);
    transcribe(process, '<', text, (size_t)length);
    bool ok = send_bytes(process, text, (size_t)length, error);
    process->has_just_sent = true;
    if (text != usual)
        free(text);
    return ok;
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
