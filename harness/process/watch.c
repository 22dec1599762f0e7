#include "harness/process/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "engine/base/rng.h"

#if defined __x86_64__
#define OWN_ARCH AUDIT_ARCH_X86_64
#elif defined __aarch64__
#define OWN_ARCH AUDIT_ARCH_AARCH64
#else
#define OWN_ARCH 0
#endif
enum { BRK_OF_32_BITS = 45 }; // which every such program calls as it starts
// Newer than some headers. The first keeps signals from failing a call once it is received.
enum { WAIT_KILLABLE = 1 << 5, SET_FLAGS = _IOW('!', 4, uint64_t), WAKE_ON_SAME_CPU = 1 };
enum { OWN_PROGRAM = 1 }; // readers are sets, as bits by their line

// The places of a call's arguments, from 1. A call with two paths has two rows.
static const struct Call {
    unsigned number;
    Use use;
    int folder, path, flags;
} calls[] = {
    {SYS_openat, USE_OPEN, 1, 2, 3},     {SYS_openat2, USE_OPEN, 1, 2, 3},
    {SYS_newfstatat, USE_STAT, 1, 2, 4}, {SYS_statx, USE_STAT, 1, 2, 3},
    {SYS_faccessat, USE_STAT, 1, 2},     {SYS_faccessat2, USE_STAT, 1, 2},
    {SYS_readlinkat, USE_STAT, 1, 2},    {SYS_chdir, USE_STAT, 0, 1},
    {SYS_execve, USE_RUN, 0, 1},         {SYS_execveat, USE_RUN, 1, 2},
    {SYS_mkdirat, USE_WRITE, 1, 2},      {SYS_unlinkat, USE_WRITE, 1, 2},
    {SYS_truncate, USE_WRITE, 0, 1},     {SYS_renameat, USE_WRITE, 1, 2},
    {SYS_renameat, USE_WRITE, 3, 4},     {SYS_renameat2, USE_WRITE, 1, 2},
    {SYS_renameat2, USE_WRITE, 3, 4},    {SYS_linkat, USE_STAT, 1, 2},
    {SYS_linkat, USE_WRITE, 3, 4},       {SYS_symlinkat, USE_STAT, 0, 1},
    {SYS_symlinkat, USE_WRITE, 2, 3},    {SYS_chroot, USE_UNSEEN},
    {SYS_pivot_root, USE_UNSEEN},        {SYS_setns, USE_UNSEEN},
#ifdef SYS_open
    {SYS_open, USE_OPEN, 0, 1, 2},       {SYS_stat, USE_STAT, 0, 1},
    {SYS_lstat, USE_STAT, 0, 1},         {SYS_access, USE_STAT, 0, 1},
    {SYS_readlink, USE_STAT, 0, 1},      {SYS_creat, USE_WRITE, 0, 1},
    {SYS_mkdir, USE_WRITE, 0, 1},        {SYS_unlink, USE_WRITE, 0, 1},
    {SYS_rename, USE_WRITE, 0, 1},       {SYS_rename, USE_WRITE, 0, 2},
    {SYS_link, USE_STAT, 0, 1},          {SYS_link, USE_WRITE, 0, 2},
    {SYS_symlink, USE_STAT, 0, 1},       {SYS_symlink, USE_WRITE, 0, 2},
#endif
};

typedef struct {
    int socket, listener;
    sem_t is_ready;
    GStrv readers;
    GHashTable *owners; // of threads
    GHashTable *sent;   // hashes of sightings
    bool has_begun;     // the supervisor's own program
} Watch;

uint64_t file_stamp(const char *path, struct stat *status) {
    if (stat(path, status) != 0)
        return STAMP_MISSING;
    uint64_t stamp = hash_add(hash_add(status->st_dev, status->st_ino), (uint64_t)status->st_size);
    return S_ISREG(status->st_mode) ? hash_bytes(stamp, &status->st_ctim, sizeof status->st_ctim)
                                    : STAMP_NO_FILE;
}

bool is_system_path(const char *path) {
    static const char *const trees[] = {
        "/usr/lib", "/usr/bin/", "/usr/sbin/", "/usr/share/",  "/usr/include/",
        "/lib/",    "/lib64/",   "/bin/",      "/sbin/",       "/etc/",
        "/proc/",   "/sys/",     "/dev/",      "/run/systemd", "/tmp/hsperfdata_"};
    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++)
        if (g_str_has_prefix(path, trees[i]))
            return !g_str_has_prefix(path, "/dev/shm/") && !strstr(path, "/../");
    return false;
}

// These have the work done on another machine, by a daemon or by another user.
static bool works_out_of_sight(const char *program) {
    static const char *const names[] = {
        "ssh",  "docker", "podman", "nerdctl",   "kubectl",     "lxc",         "srun", "adb", "nc",
        "ncat", "socat",  "sudo",   "apptainer", "singularity", "systemd-run", "doas", NULL};
    return g_strv_contains(names, basename(program));
}

static void report(Watch *watch, unsigned owners, Use use, uint64_t stamp, const char *path) {
    size_t length = strlen(path);
    uint64_t key = hash_bytes(hash_add(hash_add(owners, use), stamp), path, length);
    if (length >= PATH_MAX || !g_hash_table_add(watch->sent, GSIZE_TO_POINTER(key)))
        return;
    Sighting sighting = {stamp, 0, use};
    memcpy(sighting.path, path, length);
    for (int i = 0; watch->readers[i]; i++) {
        sighting.reader = (int)strtol(watch->readers[i], NULL, 10);
        if (owners >> i & 1 || (use == USE_UNSEEN && owners == OWN_PROGRAM))
            send(watch->socket, &sighting, offsetof(Sighting, path) + length + 1, MSG_NOSIGNAL);
    }
}

static unsigned owners_of(Watch *watch, pid_t thread) {
    unsigned owners = GPOINTER_TO_UINT(g_hash_table_lookup(watch->owners, GINT_TO_POINTER(thread)));
    if (owners || !watch->readers[1])
        return owners ? owners : OWN_PROGRAM;
    g_autofree char *path = g_strdup_printf("/proc/%d/status", thread), *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL))
        return OWN_PROGRAM;
    long process = strtol(strstr(status, "\nTgid:") + strlen("\nTgid:"), NULL, 10);
    long parent = strtol(strstr(status, "\nPPid:") + strlen("\nPPid:"), NULL, 10);
    owners = owners_of(watch, (pid_t)(process == thread ? parent : process));
    g_hash_table_insert(watch->owners, GINT_TO_POINTER(thread), GUINT_TO_POINTER(owners));
    return owners;
}

// It may stop short at the end of the thread's memory.
static bool peek(pid_t thread, uint64_t address, void *bytes, size_t size) {
    return process_vm_readv(thread, &(struct iovec){bytes, size}, 1,
                            &(struct iovec){GSIZE_TO_POINTER(address), size}, 1, 0) > 0;
}

// The bots with the longest command that these arguments start with. The referee may have made its
// path absolute, or put an interpreter before it.
static unsigned find_bots(const Watch *watch, pid_t thread, uint64_t arguments) {
    g_autoptr(GString) line = g_string_new(NULL);
    char word[PATH_MAX + 1] = "";
    for (uint64_t address;
         peek(thread, arguments, &address, sizeof address) && peek(thread, address, word, PATH_MAX);
         arguments += sizeof address)
        g_string_append_printf(line, "/%s ", word);
    const char *second = strchrnul(line->str, ' '), *third = strchrnul(second + !!*second, ' ');
    unsigned bots = 0;
    size_t longest = 0;
    for (int i = 1; watch->readers[i]; i++) {
        const char *command = strchr(watch->readers[i], ' ') + 1;
        g_autoptr(GString) wanted = g_string_new(command + 2 * g_str_has_prefix(command, "./"));
        g_string_replace(wanted, " ", " /", 0);
        g_string_append_c(g_string_prepend_c(wanted, '/'), ' ');
        const char *at = strstr(line->str, wanted->str);
        if (!at || at > third || (at > second && at[wanted->len]) || wanted->len < longest)
            continue;
        bots = (wanted->len == longest ? bots : 0) | 1U << i;
        longest = wanted->len;
    }
    return bots;
}

// Links stay as they are, so that it shows when one is turned elsewhere, except before a "..".
static char *absolute_path(pid_t thread, int folder, const char *name) {
    g_autofree char *link = folder == AT_FDCWD ? g_strdup_printf("/proc/%d/cwd", thread)
                                               : g_strdup_printf("/proc/%d/fd/%d", thread, folder);
    g_autofree char *base = *name == '/' ? g_strdup("/") : g_file_read_link(link, NULL);
    if (!base || *base != '/')
        return NULL;
    g_autofree char *path = g_build_filename(base, name, NULL);
    const char *last_up = g_strrstr(path, "/../");
    g_autofree char *head = last_up ? g_strndup(path, (size_t)(last_up + 3 - path)) : NULL;
    g_autofree char *real = head ? realpath(head, NULL) : NULL;
    return g_canonicalize_filename(real ? last_up + 4 : path, real);
}

static Use use_of_opening(uint64_t flags, uint64_t stamp) {
    if ((flags & O_ACCMODE) == O_RDONLY)
        return flags & O_CREAT && stamp == STAMP_MISSING ? USE_WRITE : USE_OPEN;
    bool keeps = flags & O_RDWR && !(flags & (O_TRUNC | O_APPEND));
    return keeps && !(flags & O_CREAT && stamp == STAMP_MISSING) ? USE_UPDATE : USE_WRITE;
}

static void examine(Watch *watch, pid_t thread, const __u64 *arguments, const struct Call *call) {
    char name[PATH_MAX + 1];
    name[PATH_MAX] = '\0';
    if (call->use == USE_UNSEEN || !peek(thread, arguments[call->path - 1], name, PATH_MAX)) {
        if (call->use == USE_UNSEEN || (errno != EFAULT && errno != ESRCH))
            report(watch, owners_of(watch, thread), USE_UNSEEN, 0, "it is in a sandbox");
        return;
    }
    if (!*name || (call->use != USE_RUN && is_system_path(name)))
        return;
    unsigned owners = owners_of(watch, thread);
    if (call->use == USE_RUN && watch->has_begun && owners == OWN_PROGRAM && watch->readers[1]) {
        owners = MAX(owners, find_bots(watch, thread, arguments[call->path]));
        g_hash_table_insert(watch->owners, GINT_TO_POINTER(thread), GUINT_TO_POINTER(owners));
    }
    watch->has_begun |= call->use == USE_RUN;
    g_autofree char *path =
        absolute_path(thread, call->folder ? (int)arguments[call->folder - 1] : AT_FDCWD, name);
    if (!path || (call->use != USE_RUN && is_system_path(path)))
        return;
    uint64_t stamp = file_stamp(path, &(struct stat){0});
    uint64_t flags = call->flags ? arguments[call->flags - 1] : 0;
    if (call->number == SYS_openat2)
        peek(thread, flags, &flags, sizeof flags);
    Use use = call->use == USE_OPEN ? use_of_opening(flags, stamp) : call->use;
    if (use == USE_RUN && stamp != STAMP_MISSING && works_out_of_sight(path)) {
        g_autofree char *reason = g_strconcat("it runs ", basename(path), NULL);
        report(watch, owners, USE_UNSEEN, 0, reason);
    }
    if (use != USE_WRITE || stamp != STAMP_NO_FILE) // as `mkdir -p` of a folder that is there
        report(watch, owners, use, use == USE_WRITE ? 0 : stamp, path);
}

// To wake a thread on our own core is quickest, but would draw bots that start side by side onto
// one core.
static void let_through(const Watch *watch, uint64_t call, bool is_alone) {
    if (!is_alone)
        syscall(SYS_ioctl, watch->listener, SET_FLAGS, 0);
    syscall(SYS_ioctl, watch->listener, SECCOMP_IOCTL_NOTIF_SEND,
            &(struct seccomp_notif_resp){call, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
    if (!is_alone)
        syscall(SYS_ioctl, watch->listener, SET_FLAGS, WAKE_ON_SAME_CPU);
}

// The supervisor's own calls are held too, perhaps within malloc, and only let through.
static void *answer_calls(void *context) {
    Watch *watch = context;
    pid_t supervisor = getpid(), last = 0;
    sem_wait(&watch->is_ready);
    while (watch->listener >= 0) {
        struct seccomp_notif held = {0};
        if (syscall(SYS_ioctl, watch->listener, SECCOMP_IOCTL_NOTIF_RECV, &held) != 0)
            continue;
        pid_t thread = (pid_t)held.pid;
        if (held.data.arch != OWN_ARCH)
            report(watch, owners_of(watch, thread), USE_UNSEEN, 0, "it is a 32-bit program");
        for (size_t i = 0; thread != supervisor && i < G_N_ELEMENTS(calls); i++)
            if (held.data.arch == OWN_ARCH && calls[i].number == (unsigned)held.data.nr)
                examine(watch, thread, held.data.args, &calls[i]);
        let_through(watch, held.id, thread == last);
        last = thread;
    }
    return NULL;
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_UNLESS(test, value, count) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, 0, count)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define ALLOW_FSTAT(number, flags)                                                               \
    SKIP_UNLESS(BPF_JEQ, number, 4), LOAD(args[flags]), SKIP_UNLESS(BPF_JSET, AT_EMPTY_PATH, 1), \
        RETURN(ALLOW), RETURN(USER_NOTIF)

// Returns the listener. Files opened through io_uring would go unseen, so programs are told that
// there is none. TSYNC_ESRCH is only there to be refused by kernels that cannot let a call go on.
static int install_filter(void) {
    static const struct sock_filter head[] = {LOAD(arch),
                                              BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCH, 4, 0),
                                              LOAD(nr),
                                              SKIP_UNLESS(BPF_JEQ, BRK_OF_32_BITS, 1),
                                              RETURN(USER_NOTIF),
                                              RETURN(ALLOW),
                                              LOAD(nr),
                                              SKIP_UNLESS(BPF_JEQ, SYS_io_uring_setup, 1),
                                              RETURN(ERRNO | ENOSYS),
                                              ALLOW_FSTAT(SYS_newfstatat, 3),
                                              ALLOW_FSTAT(SYS_statx, 2)};
    struct sock_filter code[G_N_ELEMENTS(head) + G_N_ELEMENTS(calls) + 2];
    struct sock_filter *end = mempcpy(code, head, sizeof head);
    for (size_t i = 0, count = G_N_ELEMENTS(calls); i < count; i++)
        *end++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, calls[i].number, count - i, 0);
    memcpy(end, (struct sock_filter[]){RETURN(ALLOW), RETURN(USER_NOTIF)}, 2 * sizeof *end);
    struct sock_fprog filter = {G_N_ELEMENTS(code), code};
    long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW |
                 SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE, &filter);
    if (listener < 0 && errno == EINVAL)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
    if (listener >= 0)
        syscall(SYS_ioctl, listener, SET_FLAGS, WAKE_ON_SAME_CPU);
    return (int)listener;
}

void watch_start(int socket, const char *readers, const char *program) {
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){socket, -1, .readers = g_strsplit(readers, "\n", 0),
                     .owners = g_hash_table_new(NULL, NULL), .sent = g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(watch->owners, GINT_TO_POINTER(getpid()), GUINT_TO_POINTER(OWN_PROGRAM));
    sem_init(&watch->is_ready, 0, 0);
    g_autofree char *reason = NULL;
    // A filter takes away setuid, which some of those programs need.
    if (works_out_of_sight(program))
        reason = g_strconcat("it runs ", basename(program), NULL);
    else if (!OWN_ARCH || g_strcmp0(g_getenv("WINRATE_WATCH"), "off") == 0)
        reason = g_strdup("watching is off");
    else if ((errno = pthread_create(&(pthread_t){0}, NULL, answer_calls, watch)) ||
             ((watch->listener = install_filter()) < 0 &&
              (errno != EACCES || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
               (watch->listener = install_filter()) < 0)))
        reason = g_strconcat("the system refuses a seccomp listener: ", g_strerror(errno), NULL);
    if (reason)
        report(watch, OWN_PROGRAM, USE_UNSEEN, 0, reason);
    sem_post(&watch->is_ready);
}
