#include "harness/process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/support/program.h"

static const char supervisor_name[] = "bot-supervisor";

// The supervisor's own arguments. The environment, an empty word and the command follow them.
enum { NAME, FOLDER, MEMORY, VARIABLE_COUNT, FIXED_ARGUMENTS };
enum { LIMIT_CHECK_MS = 10, PEAK_CHECK_MS = 100 };

// Unlike execvp, this never hands a file of unknown format to a shell. Returns the errno.
static int execute(const Launch *launch) {
    char path[PATH_MAX];
    int cause = program_find(".", *launch->command, path);
    if (cause)
        return cause;
    for (char *const *variable = launch->environment; *variable; variable++)
        if (putenv(*variable) != 0)
            return errno;
    execv(path, launch->command);
    return errno;
}

static void tell(int descriptor, const void *message, size_t size) {
    if (write(descriptor, message, size) < 0)
        return; // nobody listens, which the lifeline will show
}

// Returns 0 or an errno.
static int start_engine(const Launch *launch, pid_t *engine) {
    int failure[2], cause = 0;
    if (chdir(launch->folder) < 0 || pipe2(failure, O_CLOEXEC) < 0 || (*engine = fork()) < 0)
        return errno;
    if (*engine == 0) {
        sigset_t none;
        sigemptyset(&none);
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL); // an ignored signal would stay ignored in the engine
        signal(SIGXFSZ, SIG_DFL);
        sigprocmask(SIG_SETMASK, &none, NULL);
        cause = execute(launch);
        tell(failure[1], &cause, sizeof cause);
        _exit(EXIT_FAILURE);
    }
    close(failure[1]);
    return read(failure[0], &cause, sizeof cause) > 0 ? cause : 0;
}

// Reaps the orphans that have ended. Leaves the engine unreaped, so its id stays its own.
static bool has_ended(pid_t engine) {
    for (siginfo_t ended = {0};
         waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;
         ended.si_pid = 0) {
        if (ended.si_pid == engine)
            return true;
        waitpid(ended.si_pid, NULL, 0);
    }
    return false;
}

// Until the engine ends, the lifeline closes or the limit is passed. Returns the peak memory.
static uint64_t watch(pid_t engine, uint64_t limit) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd events[] = {{STREAM_LIFELINE, POLLIN}, {signalfd(-1, &children, 0), POLLIN}};
    struct signalfd_siginfo notice;
    Meter meter = {limit};
    while (poll(events, 2, limit ? LIMIT_CHECK_MS : PEAK_CHECK_MS) >= 0) {
        if (events[0].revents && read(STREAM_LIFELINE, &(char){0}, 1) <= 0)
            break;
        if (events[1].revents &&
            (read(events[1].fd, &notice, sizeof notice) <= 0 || has_ended(engine)))
            break;
        Exit report = {STILL_RUNNING, usage_of_descendants(&meter)};
        if (limit && meter.peak > limit)
            break;
        if (events[0].revents)
            tell(STREAM_LIFELINE, &report, sizeof report);
    }
    return meter.peak;
}

static void kill_child(void *killed, pid_t child) {
    if (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) > 0)
        *(bool *)killed = true;
}

static Exit end_engine(pid_t engine, uint64_t memory) {
    int status = 0;
    kill(-engine, SIGKILL);
    if (kill(engine, SIGKILL) == 0)
        waitpid(engine, &status, 0);
    for (bool killed = true; killed;) { // the supervisor inherits the children of those it kills
        killed = false;
        visit_children(getpid(), getpid(), kill_child, &killed);
    }
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    return (Exit){status,
                  {(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                       (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6,
                   memory}};
}

static void supervise(const Launch *launch) {
    prctl(PR_SET_NAME, supervisor_name);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
#ifdef SYS_close_range
    syscall(SYS_close_range, STREAM_COUNT, ~0U, 0);
#endif
    fcntl(STREAM_LIFELINE, F_SETFD, FD_CLOEXEC);
    pid_t engine = 0;
    int cause = start_engine(launch, &engine);
    for (int stream = 0; stream < STREAM_LIFELINE; stream++)
        close(stream);
    tell(STREAM_LIFELINE, &cause, sizeof cause);
    if (engine <= 0)
        return;
    Exit ending = end_engine(engine, watch(engine, launch->memory));
    tell(STREAM_LIFELINE, &ending, sizeof ending);
}

// Only glibc hands a constructor its arguments. Returns how many there are, and ends them in NULL.
static size_t read_arguments(char ***arguments) {
    FILE *file = fopen("/proc/self/cmdline", "re");
    size_t count = 0;
    for (bool more = file; more; count += more) {
        char **grown = reallocarray(*arguments, count + 1, sizeof *grown), *word = NULL;
        if (!grown)
            _exit(EXIT_FAILURE);
        more = getdelim(&word, &(size_t){0}, '\0', file) > 0;
        if (!more)
            free(word);
        grown[count] = more ? word : NULL;
        *arguments = grown;
    }
    if (file)
        fclose(file);
    return count;
}

// Before main, so that any program that links the engine player can be its own supervisor. A plain
// fork would do, but would hold on to a copy of every search table in the harness.
__attribute__((constructor)) static void become_supervisor(void) {
    if (strcmp(program_invocation_name, supervisor_name) != 0)
        return;
    char **arguments = NULL;
    size_t count = read_arguments(&arguments);
    size_t variables =
        count > FIXED_ARGUMENTS ? strtoul(arguments[VARIABLE_COUNT], NULL, 10) : count;
    if (FIXED_ARGUMENTS + variables + 1 >= count)
        _exit(EXIT_FAILURE);
    char **environment = arguments + FIXED_ARGUMENTS;
    environment[variables] = NULL; // in place of the empty word before the command
    supervise(&(Launch){arguments[FOLDER], environment + variables + 1, environment,
                        strtoull(arguments[MEMORY], NULL, 10)});
    _exit(EXIT_SUCCESS);
}

// In a group of its own and with signals blocked: Ctrl-C is for the harness to act on.
static int spawn(char *const *arguments, const int streams[STREAM_COUNT], pid_t *supervisor) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int cause = 0;
    for (int stream = 0; !cause && stream < STREAM_COUNT; stream++)
        cause = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    if (!cause)
        cause =
            posix_spawn(supervisor, "/proc/self/exe", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static size_t count_words(char *const *words) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

int supervisor_spawn(const Launch *launch, const int streams[STREAM_COUNT], pid_t *supervisor) {
    size_t variables = count_words(launch->environment), words = count_words(launch->command);
    char **arguments = calloc(FIXED_ARGUMENTS + variables + words + 2, sizeof *arguments);
    if (!arguments)
        return ENOMEM;
    char memory[24], variable_count[24];
    snprintf(memory, sizeof memory, "%" PRIu64, launch->memory);
    snprintf(variable_count, sizeof variable_count, "%zu", variables);
    arguments[NAME] = (char *)supervisor_name;
    arguments[FOLDER] = (char *)launch->folder;
    arguments[MEMORY] = memory;
    arguments[VARIABLE_COUNT] = variable_count;
    for (size_t i = 0; i <= variables; i++)
        arguments[FIXED_ARGUMENTS + i] = i < variables ? launch->environment[i] : "";
    memcpy(arguments + FIXED_ARGUMENTS + variables + 1, launch->command, words * sizeof *arguments);
    int cause = spawn(arguments, streams, supervisor);
    free(arguments);
    return cause;
}
