// A supervisor's watch on the files that its program and that program's children use. The kernel
// holds each such call, through seccomp's user notification, until it has been reported.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

typedef enum {
    USE_STAT,
    USE_OPEN,
    USE_RUN,
    USE_UPDATE, // opened to read and write, which need not change it
    USE_WRITE,
    USE_UNSEEN, // the reader cannot be watched, and `path` says why
} Use;

// One packet, which ends with its path.
typedef struct {
    uint64_t stamp; // just before the call
    int reader;
    Use use;
    char path[PATH_MAX];
} Sighting;

enum { STAMP_MISSING = 1, STAMP_NO_FILE };
// Changes whenever a regular file may have.
uint64_t file_stamp(const char *path, struct stat *status);
// Whether it is in the system's own tree, which is no part of a player.
bool is_system_path(const char *path);

// Watches the calling thread's future children, the first of which will run `program`. `readers`
// has a line with its number, and then for each bot that it starts a line "NUMBER COMMAND".
void watch_start(int socket, const char *readers, const char *program);
