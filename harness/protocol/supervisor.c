#include "harness/protocol/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/program.h"

static const char supervisor_name[] = "bot-supervisor";

// Unlike execvp, this never hands a file of unknown format to a shell. Returns the errno.
static int execute(char *const *command) {
    char path[PATH_MAX];
    int cause = program_find(".", *command, path);
    if (cause)
        return cause;
    execv(path, command);
    return errno;
}

static void tell(int descriptor, int number) {
    if (write(descriptor, &number, sizeof number) < 0)
        return; // nobody listens, which the lifeline will show
}

// Returns 0 or an errno.
static int launch(const char *folder, char *const *command, pid_t *engine) {
    int failure[2], cause = 0;
    if (chdir(folder) < 0 || pipe2(failure, O_CLOEXEC) < 0 || (*engine = fork()) < 0)
        return errno;
    if (*engine == 0) {
        sigset_t none;
        sigemptyset(&none);
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGPIPE, SIG_DFL);
        sigprocmask(SIG_SETMASK, &none, NULL);
        tell(failure[1], execute(command));
        _exit(EXIT_FAILURE);
    }
    close(failure[1]);
    return read(failure[0], &cause, sizeof cause) > 0 ? cause : 0;
}

// Until the engine ends or the lifeline closes. Leaves the engine unreaped, so its id stays its
// own.
static void watch(pid_t engine) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd events[] = {{STREAM_LIFELINE, POLLIN}, {signalfd(-1, &children, 0), POLLIN}};
    struct signalfd_siginfo notice;
    while (poll(events, 2, -1) > 0 && !events[0].revents &&
           read(events[1].fd, &notice, sizeof notice) > 0)
        for (siginfo_t ended = {0};
             waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;
             ended.si_pid = 0) {
            if (ended.si_pid == engine)
                return;
            waitpid(ended.si_pid, NULL, 0);
        }
}

// The supervisor inherits the children of those it kills. Returns how many it killed.
static int kill_children(void) {
    char list[4096] = "", *next = list;
    int file = open("/proc/thread-self/children", O_RDONLY), count = 0;
    if (file < 0)
        return 0;
    if (read(file, list, sizeof list - 1) > 0)
        for (pid_t child; (child = (pid_t)strtol(next, &next, 10)) > 0;)
            if (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                kill(child, SIGKILL) == 0)
                count += waitpid(child, NULL, 0) > 0;
    close(file);
    return count;
}

static void keep(const char *folder, char *const *command) {
    prctl(PR_SET_NAME, supervisor_name);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
#ifdef SYS_close_range
    syscall(SYS_close_range, STREAM_COUNT, ~0U, 0);
#endif
    fcntl(STREAM_LIFELINE, F_SETFD, FD_CLOEXEC);
    pid_t engine = 0;
    int cause = launch(folder, command, &engine), status = 0;
    for (int stream = 0; stream < STREAM_LIFELINE; stream++)
        close(stream);
    tell(STREAM_LIFELINE, cause);
    if (engine <= 0)
        return;
    watch(engine);
    kill(-engine, SIGKILL);
    if (kill(engine, SIGKILL) == 0)
        waitpid(engine, &status, 0);
    while (kill_children())
        continue;
    tell(STREAM_LIFELINE, status);
}

// Before main, so that any program that links the engine player can be its own supervisor. A plain
// fork would do, but would hold on to a copy of every search table in the harness.
__attribute__((constructor)) static void become_supervisor(int count, char **arguments) {
    if (strcmp(program_invocation_name, supervisor_name) != 0 || count < 3)
        return;
    keep(arguments[1], arguments + 2);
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

int supervisor_spawn(const char *folder, char *const *command, const int streams[STREAM_COUNT],
                     pid_t *supervisor) {
    size_t count = 0;
    while (command[count])
        count++;
    char **arguments = calloc(count + 3, sizeof *arguments);
    if (!arguments)
        return ENOMEM;
    arguments[0] = (char *)supervisor_name;
    arguments[1] = (char *)folder;
    memcpy(arguments + 2, command, count * sizeof *command);
    int cause = spawn(arguments, streams, supervisor);
    free(arguments);
    return cause;
}
