#include "harness/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
