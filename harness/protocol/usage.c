#include "harness/protocol/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PROC_PATH = 64, PROC_TEXT = 8192 };
// Fields of /proc/PID/stat, counted from 1.
enum { STAT_STATE = 3, STAT_CHILD_USER = 16, STAT_CHILD_SYSTEM, STAT_THREADS = 20 };

typedef struct {
    double cpu_seconds, own_cpu_seconds;
    int count;
    pid_t last;
    uint64_t largest_kib, together_kib;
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

static uint64_t status_field(const char *status, const char *name) {
    const char *line = strstr(status, name);
    return line ? strtoull(line + strlen(name), NULL, 10) : 0;
}

static long stat_field(const char *stat, int field) {
    const char *blank = strrchr(stat, ')'); // the end of the name, which may hold anything
    for (int i = STAT_STATE; blank && i <= field; i++)
        blank = strchr(blank + 1, ' ');
    return blank ? strtol(blank, NULL, 10) : 0;
}

void visit_children(pid_t process, pid_t thread, ChildVisitor *visit, void *context) {
    char path[PROC_PATH], *word = NULL;
    size_t room = 0;
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", process, thread);
    FILE *list = fopen(path, "re");
    if (!list)
        return;
    for (long child; getdelim(&word, &room, ' ', list) > 0 && (child = strtol(word, NULL, 10)) > 0;)
        visit(context, (pid_t)child);
    free(word);
    fclose(list);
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

static void add_process(void *context, pid_t process);

static void add_children_of_all_threads(Sum *sum, pid_t process) {
    char path[PROC_PATH];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (const struct dirent *entry; (entry = readdir(threads));)
        if (*entry->d_name != '.')
            visit_children(process, (pid_t)strtol(entry->d_name, NULL, 10), add_process, sum);
    closedir(threads);
}

static void add_process(void *context, pid_t process) {
    Sum *sum = context;
    char text[PROC_TEXT];
    if (read_cpu_seconds(process, &sum->own_cpu_seconds))
        sum->cpu_seconds += sum->own_cpu_seconds;
    sum->count++;
    sum->last = process;
    read_proc(process, "status", text);
    uint64_t peak = status_field(text, "\nVmHWM:");
    sum->largest_kib = peak > sum->largest_kib ? peak : sum->largest_kib;
    sum->together_kib += status_field(text, "\nRssAnon:");
    read_proc(process, "stat", text);
    long ticks = stat_field(text, STAT_CHILD_USER) + stat_field(text, STAT_CHILD_SYSTEM);
    sum->cpu_seconds += (double)ticks / (double)sysconf(_SC_CLK_TCK);
    if (stat_field(text, STAT_THREADS) > 1)
        add_children_of_all_threads(sum, process);
    else
        visit_children(process, process, add_process, sum);
}

Usage usage_below(pid_t ancestor) {
    Sum sum = {0};
    visit_children(ancestor, ancestor, add_process, &sum);
    return (Usage){sum.cpu_seconds,
                   1024 * (sum.largest_kib > sum.together_kib ? sum.largest_kib : sum.together_kib),
                   sum.count == 1 ? sum.last : 0, sum.own_cpu_seconds};
}
