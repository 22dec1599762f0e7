#include "harness/process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/process/watch.h"
#include "harness/support/program.h"

static const char supervisor_name[] = "bot-supervisor";

// The supervisor's own arguments. The environment, an empty word and the command follow them.
enum { NAME, FOLDER, MEMORY, READERS, FIXED_ARGUMENTS };
enum { STREAM_SIGHTINGS = STREAM_COUNT };
enum { LIMIT_CHECK_MS = 10, PEAK_CHECK_MS = 100 };

// Between fork and exec, so without GLib. Unlike execvp, this never hands a file of unknown format
// to a shell. Returns the errno.
static int become_engine(const Launch *launch) {
    sigset_t none;
    sigemptyset(&none);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL); // an ignored signal would stay ignored in the engine
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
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
static int start_engine(const Launch *launch, const char *readers, pid_t *engine) {
    int failure[2], cause = 0;
    if (chdir(launch->folder) < 0 || pipe2(failure, O_CLOEXEC) < 0)
        return errno;
    if (*readers && fcntl(STREAM_SIGHTINGS, F_SETFD, FD_CLOEXEC) == 0)
        watch_start(STREAM_SIGHTINGS, readers, *launch->command);
    if ((*engine = fork()) < 0)
        return errno;
    if (*engine == 0) {
        cause = become_engine(launch);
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

static void supervise(const Launch *launch, const char *readers) {
    prctl(PR_SET_NAME, supervisor_name);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
#ifdef SYS_close_range
    syscall(SYS_close_range, STREAM_COUNT + !!*readers, ~0U, 0);
#endif
    fcntl(STREAM_LIFELINE, F_SETFD, FD_CLOEXEC);
    pid_t engine = 0;
    int cause = start_engine(launch, readers, &engine);
    for (int stream = 0; stream < STREAM_LIFELINE; stream++)
        close(stream);
    tell(STREAM_LIFELINE, &cause, sizeof cause);
    if (engine <= 0)
        return;
    Exit ending = end_engine(engine, watch(engine, launch->memory));
    tell(STREAM_LIFELINE, &ending, sizeof ending);
}

// Before main, so that any program that links the engine player can be its own supervisor. A plain
// fork would do, but would hold on to a copy of every search table in the harness.
__attribute__((constructor)) static void become_supervisor(void) {
    if (strcmp(program_invocation_name, supervisor_name) != 0)
        return;
    char *text; // only glibc hands a constructor its arguments
    gsize size;
    if (!g_file_get_contents("/proc/self/cmdline", &text, &size, NULL))
        _exit(EXIT_FAILURE);
    char **words = g_new0(char *, size + FIXED_ARGUMENTS + 1), **end = words;
    for (char *word = text; word < text + size; word += strlen(word) + 1)
        *end++ = word;
    char **gap = words + FIXED_ARGUMENTS;
    while (*gap && **gap)
        gap++;
    if (gap + 1 >= end)
        _exit(EXIT_FAILURE);
    *gap = NULL;
    supervise(&(Launch){words[FOLDER], gap + 1, words + FIXED_ARGUMENTS,
                        strtoull(words[MEMORY], NULL, 10)},
              words[READERS]);
    _exit(EXIT_SUCCESS);
}

static GStrv list_arguments(const Launch *launch) {
    g_autofree char *memory = g_strdup_printf("%" PRIu64, launch->memory);
    g_autofree char *readers =
        g_strdup_printf("%d%s", launch->reader, launch->bots ? launch->bots : "");
    char *const fixed[] = {(char *)supervisor_name, (char *)launch->folder, memory,
                           launch->sightings ? readers : "", NULL};
    char *const *parts[] = {fixed, launch->environment, (char *[]){"", NULL}, launch->command};
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (char *const *word = parts[i]; word && *word; word++)
            g_strv_builder_add(words, *word);
    return g_strv_builder_end(words);
}

// In a group of its own and with signals blocked: Ctrl-C is for the harness to act on.
int supervisor_spawn(const Launch *launch, const int streams[STREAM_COUNT], pid_t *supervisor) {
    g_auto(GStrv) arguments = list_arguments(launch);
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
    if (!cause && launch->sightings)
        cause = posix_spawn_file_actions_adddup2(&actions, launch->sightings, STREAM_SIGHTINGS);
    if (!cause)
        cause =
            posix_spawn(supervisor, "/proc/self/exe", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}
