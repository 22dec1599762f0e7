#include "harness/program.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int try_path(const char *folder, const char *name, char path[PATH_MAX]) {
    struct stat status;
    if (snprintf(path, PATH_MAX, "%s%s%s", *name == '/' ? "" : folder, *name == '/' ? "" : "/",
                 name) >= PATH_MAX)
        return ENAMETOOLONG;
    if (stat(path, &status) != 0 || access(path, X_OK) != 0)
        return errno;
    return S_ISREG(status.st_mode) ? 0 : EACCES;
}

int program_find(const char *folder, const char *name, char path[PATH_MAX]) {
    if (strchr(name, '/'))
        return try_path(folder, name, path);
    const char *folders = getenv("PATH");
    int cause = ENOENT;
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders; folders += *folders == ':') {
        int length = (int)strcspn(folders, ":");
        char candidate[PATH_MAX];
        if (length && snprintf(candidate, PATH_MAX, "%.*s/%s", length, folders, name) < PATH_MAX) {
            int refusal = try_path(folder, candidate, path);
            if (!refusal)
                return 0;
            cause = refusal == EACCES ? EACCES : cause;
        }
        folders += length;
    }
    return cause;
}
