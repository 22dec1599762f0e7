#include "harness/process/usage.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/base/clock.h"

enum { PROC_PATH = 64, PROC_TEXT = 8192 };
enum { SAME_MEMORY = 1 };    // KCMP_VM, which musl has no header for
enum { REST_PER_WALK = 50 }; // so that walking the page tables takes 2% of the time
enum { STAT_STATE = 3, STAT_PARENT, STAT_FAULTS = 10 }; // fields of /proc/PID/stat, from 1
enum { STAT_CHILD_USER = 16, STAT_CHILD_SYSTEM, STAT_THREADS = 20 };

typedef struct {
    double cpu_seconds, own_cpu_seconds;
    int count;
    pid_t last;
    bool walks_pages; // which is slow, but tells which of them are shared
    bool may_share;
    uint64_t resident;   // anonymous and shared bytes, as often as they are mapped
    uint64_t held;       // the same, with each page once if `walks_pages`
    uint64_t high_water; // the most that one process ever had resident, mapped files included,
    uint64_t mapped;     // and the part of that process that is not anonymous now
    uint64_t faults;
} Sum;

// A process that has just ended reads as "".
static void read_proc(pid_t process, const char *name, char text[PROC_TEXT]) {
    char path[PROC_PATH];
    snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, PROC_TEXT - 1);
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

static uint64_t bytes_of(const char *text, const char *name) {
    const char *line = strstr(text, name);
    return line ? 1024 * strtoull(line + strlen(name), NULL, 10) : 0;
}

static long stat_field(const char *stat, int field) {
    const char *blank = strrchr(stat, ')'); // the end of the name, which may hold anything
    for (int i = STAT_STATE; blank && i <= field; i++)
        blank = strchr(blank + 1, ' ');
    return blank ? strtol(blank, NULL, 10) : 0;
}

void visit_children(pid_t process, pid_t thread, ChildVisitor *visit, void *context) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", process, thread);
    g_autofree char *list = NULL;
    g_file_get_contents(path, &list, NULL, NULL);
    pid_t child;
    for (char *rest = list; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
        visit(context, child);
}

static bool read_cpu_seconds(pid_t process, double *seconds) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return false;
    *seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    return true;
}

bool usage_update_time(Usage *usage) {
    double before = usage->own_cpu_seconds;
    if (!usage->sole_process ||
        !read_cpu_seconds((pid_t)usage->sole_process, &usage->own_cpu_seconds))
        return false;
    usage->cpu_seconds += usage->own_cpu_seconds - before;
    return true;
}

bool usage_is_surely_within(const Usage *usage, uint64_t bytes) {
    if (!usage->sole_process)
        return false;
    char text[PROC_TEXT];
    read_proc((pid_t)usage->sole_process, "status", text);
    uint64_t high_water = bytes_of(text, "\nVmHWM:");
    return high_water && high_water <= bytes;
}

static void visit_children_of_all_threads(pid_t process, ChildVisitor *visit, void *context) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task", process);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    for (const char *name; threads && (name = g_dir_read_name(threads));)
        visit_children(process, (pid_t)strtol(name, NULL, 10), visit, context);
}

static void add_memory(Sum *sum, pid_t process) {
    char text[PROC_TEXT];
    read_proc(process, "status", text);
    uint64_t shared = bytes_of(text, "\nRssShmem:"), high_water = bytes_of(text, "\nVmHWM:");
    uint64_t held = bytes_of(text, "\nRssAnon:") + shared + bytes_of(text, "\nHugetlbPages:");
    sum->may_share |= shared || sum->resident;
    sum->resident += held;
    if (high_water > sum->high_water) {
        sum->high_water = high_water;
        sum->mapped = bytes_of(text, "\nRssFile:") + shared;
    }
    if (sum->walks_pages) {
        read_proc(process, "smaps_rollup", text);
        if (strstr(text, "\nPss_Anon:")) // a process may hide it, and then has no discount
            held = bytes_of(text, "\nPss_Anon:") + bytes_of(text, "\nPss_Shmem:") +
                   bytes_of(text, "\nPrivate_Hugetlb:");
    }
    sum->held += held;
}

static void add_process(void *context, pid_t process) {
    Sum *sum = context;
    char text[PROC_TEXT];
    if (read_cpu_seconds(process, &sum->own_cpu_seconds))
        sum->cpu_seconds += sum->own_cpu_seconds;
    sum->count++;
    sum->last = process;
    read_proc(process, "stat", text);
    // Between vfork and exec, a child shows its parent's memory as its own.
    if (sum->count == 1 ||
        syscall(SYS_kcmp, process, stat_field(text, STAT_PARENT), SAME_MEMORY, 0L, 0L) != 0)
        add_memory(sum, process);
    sum->faults += (uint64_t)stat_field(text, STAT_FAULTS);
    long ticks = stat_field(text, STAT_CHILD_USER) + stat_field(text, STAT_CHILD_SYSTEM);
    sum->cpu_seconds += (double)ticks / (double)sysconf(_SC_CLK_TCK);
    if (stat_field(text, STAT_THREADS) > 1)
        visit_children_of_all_threads(process, add_process, sum);
    else
        visit_children(process, process, add_process, sum);
}

static Sum add_descendants(bool walks_pages) {
    Sum sum = {.walks_pages = walks_pages};
    visit_children(getpid(), getpid(), add_process, &sum);
    return sum;
}

static bool is_over_limit(const Meter *meter, uint64_t bytes) {
    return meter->limit && bytes > meter->limit;
}

// Between two walks, the last one's figure stands, unless the limit may have been passed since.
static uint64_t count_each_page_once(Meter *meter, uint64_t resident) {
    uint64_t likely = resident - MIN(resident, meter->counted_twice);
    double started = clock_seconds();
    if (started < meter->next_walk && !is_over_limit(meter, likely))
        return MIN(meter->held, resident);
    Sum sum = add_descendants(true);
    if (is_over_limit(meter, sum.held)) // a fork or an exit during a walk counts pages twice
        sum = add_descendants(true);
    meter->counted_twice = sum.resident - MIN(sum.resident, sum.held);
    meter->next_walk = started + REST_PER_WALK * (clock_seconds() - started);
    return sum.held;
}

// The kernel's high-water mark shows a peak between two readings, but that may have been a mapped
// file. A fault brings in many pages of a file and one of memory, so only that much is believed.
static uint64_t brief_peak(const Meter *meter, const Sum *sum) {
    if (sum->high_water <= meter->high_water || sum->faults <= meter->faults)
        return 0;
    uint64_t mapped = MAX(sum->mapped, meter->mapped);
    uint64_t touched = (sum->faults - meter->faults) * (uint64_t)sysconf(_SC_PAGESIZE);
    return MIN(sum->high_water - MIN(mapped, sum->high_water), meter->held + touched);
}

Usage usage_of_descendants(Meter *meter) {
    Sum sum = add_descendants(false);
    uint64_t brief = brief_peak(meter, &sum);
    meter->held = sum.may_share ? count_each_page_once(meter, sum.resident) : sum.resident;
    meter->peak = MAX(meter->peak, MAX(meter->held, brief));
    meter->high_water = sum.high_water;
    meter->mapped = sum.mapped;
    meter->faults = sum.faults;
    return (Usage){sum.cpu_seconds, meter->peak, sum.count == 1 ? sum.last : 0,
                   sum.own_cpu_seconds};
}

bool usage_check_meter(Error *error) {
    char text[PROC_TEXT];
    read_proc(getpid(), "smaps_rollup", text);
    const char *missing = access("/proc/thread-self/children", R_OK) != 0
                              ? "list of a process's children (CONFIG_PROC_CHILDREN)"
                          : !strstr(text, "\nPss_Shmem:")
                              ? "Pss_Shmem in smaps_rollup (Linux 5.3, CONFIG_PROC_PAGE_MONITOR)"
                              : NULL;
    return !missing || error_broken(error,
                                    "cannot enforce its memory limit, since /proc has no %s; "
                                    "leave out memory, or use another kernel",
                                    missing);
}
