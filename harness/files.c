#include "harness/files.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool create_folders_for(const char *path, Error *error) {
    char *folder = duplicate(path, error);
    bool ok = folder != NULL;
    for (char *slash = folder; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            ok = error_broken(error, "%s: cannot create the folder (%s); choose another place",
                              folder, strerror(errno));
        *slash = '/';
    }
    free(folder);
    return ok;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool is_writable(const char *path) {
    char copy[PATH_MAX + 1], *nearest = copy; // one more, so that a cut path is still too long
    snprintf(copy, sizeof copy, "%s", path);
    while (access(nearest, F_OK) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return access(nearest, W_OK) == 0;
}
