#include "harness/process/pinning.h"

#include <glib.h>
#include <sched.h>
#include <unistd.h>

// A file that cannot be read has no parts.
static GStrv read_parts(const char *folder, const char *name, const char *separator) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", separator, -1);
}

static int64_t read_number(const char *folder, const char *name, guint index) {
    g_auto(GStrv) words = read_parts(folder, name, " ");
    return index < g_strv_length(words) ? g_ascii_strtoll(words[index], NULL, 10) : 0;
}

static bool lists_cpu(const char *controllers) {
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, "cpu");
}

// The least quota of a cgroup and of those above it. A container may see only the part of the
// hierarchy that is under `root`.
static int least_quota(const char *mount, const char *root, const char *cgroup, bool is_v2) {
    const char *below = g_str_has_prefix(cgroup, root) ? cgroup + strlen(root) : "";
    g_autofree char *folder = g_strconcat(mount, "/", below, "/", NULL);
    int64_t least = INT_MAX;
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        int64_t quota = read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        int64_t period = read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_period_us", is_v2);
        if (quota > 0 && period > 0) // "max" and -1 mean none
            least = MIN(least, (quota - 1) / period + 1);
    }
    return (int)least;
}

// A line of mountinfo is "ID PARENT DEVICE ROOT MOUNT ... - TYPE SOURCE OPTIONS", and a line of
// cgroup "ID:CONTROLLERS:PATH", with no controllers in version 2.
static int quota_in_mount(const char *line, GStrv cgroups) {
    const char *dash = strstr(line, " - cgroup");
    g_auto(GStrv) place = g_strsplit(line, " ", 6);
    g_auto(GStrv) kind = g_strsplit(dash ? dash + strlen(" - ") : "", " ", 3);
    if (g_strv_length(place) < 6 || g_strv_length(kind) < 3)
        return INT_MAX;
    bool is_v2 = strcmp(kind[0], "cgroup2") == 0;
    g_autofree char *root = g_strcompress(place[3]), *mount = g_strcompress(place[4]);
    for (; *cgroups && (is_v2 || lists_cpu(kind[2])); cgroups++) {
        g_auto(GStrv) fields = g_strsplit(*cgroups, ":", 3);
        if (g_strv_length(fields) == 3 && (is_v2 ? !*fields[1] : lists_cpu(fields[1])))
            return least_quota(mount, root, fields[2], is_v2);
    }
    return INT_MAX;
}

int cpus_in_quota(const char *process) {
    g_auto(GStrv) mounts = read_parts(process, "mountinfo", "\n");
    g_auto(GStrv) cgroups = read_parts(process, "cgroup", "\n");
    int least = INT_MAX;
    for (GStrv mount = mounts; *mount; mount++) {
        int quota = quota_in_mount(*mount, cgroups);
        least = MIN(least, quota);
    }
    return least;
}

int cpus_usable(void) {
    cpu_set_t allowed;
    int quota = cpus_in_quota("/proc/self");
    int count = sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)g_get_num_processors();
    return MIN(count, quota);
}

// The first CPU of the same core.
static int core_of(int cpu) {
    g_autofree char *folder = g_strdup_printf("/sys/devices/system/cpu/cpu%d/topology", cpu);
    g_auto(GStrv) siblings = read_parts(folder, "thread_siblings_list", ",");
    return *siblings ? (int)g_ascii_strtoll(*siblings, NULL, 10) : cpu;
}

static bool read_allowed(int workers, cpu_set_t *allowed, Error *error) {
    if (sched_getaffinity(getpid(), sizeof *allowed, allowed) != 0)
        return error_broken(error, "--pin: cannot list the CPUs (%m); leave it out");
    return workers <= CPU_COUNT(allowed) ||
           error_input(error, "--pin: %d threads cannot each have one of %d CPUs; lower --threads",
                       workers, CPU_COUNT(allowed));
}

bool pinning_check(int workers, Error *error) {
    return read_allowed(workers, &(cpu_set_t){0}, error);
}

// Takes a CPU of each core, and then another of each. There are more than `index`.
static int choose_cpu(cpu_set_t left, int index) {
    for (;;) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
            int core = CPU_ISSET(cpu, &left) ? core_of(cpu) : -1;
            if (core < 0 || CPU_ISSET(core, &cores))
                continue;
            if (index-- == 0)
                return cpu;
            CPU_SET(core, &cores);
            CPU_CLR(cpu, &left);
        }
    }
}

bool pin_worker(int index, Error *error) {
    cpu_set_t allowed, own;
    if (!read_allowed(index + 1, &allowed, error))
        return false;
    int cpu = choose_cpu(allowed, index);
    CPU_ZERO(&own);
    CPU_SET(cpu, &own);
    return sched_setaffinity(0, sizeof own, &own) == 0 ||
           error_broken(error, "--pin: cannot move to CPU %d (%m); leave it out", cpu);
}
