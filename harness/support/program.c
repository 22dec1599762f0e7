#include "harness/support/program.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "harness/support/words.h"

bool program_check_command(const char *command, Error *error) {
    g_autofree char **words = words_split(command, error);
    bool ok = words && ((*words && **words) || error_input(error, "found no program; name one"));
    return ok || error_at(error, "cmd");
}

bool program_is_on_noexec_disk(const char *path) {
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_flag & ST_NOEXEC;
}

static int try_path(const char *folder, const char *name, char path[PATH_MAX]) {
    struct stat status;
    if (snprintf(path, PATH_MAX, "%s%s%s", *name == '/' ? "" : folder, *name == '/' ? "" : "/",
                 name) >= PATH_MAX)
        return ENAMETOOLONG;
    if (stat(path, &status) != 0 || access(path, X_OK) != 0)
        return errno == EACCES && program_is_on_noexec_disk(path) ? EPERM : errno;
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
            cause = refusal == EACCES || refusal == EPERM ? refusal : cause;
        }
        folders += length;
    }
    return cause;
}

bool program_refuse(int cause, const char *program, Error *error) {
    const char *fix = "check cmd and dir";
    if (cause == EMFILE || cause == EAGAIN || cause == ENOMEM)
        fix = "use fewer threads, or raise the limit with ulimit";
    else if (cause == ENOEXEC)
        fix = "a script needs a #! line, or its interpreter in cmd";
    else if (cause == EACCES)
        fix = "make it executable with chmod +x, or put its interpreter in cmd";
    else if (cause == EPERM)
        fix = "a disk mounted noexec runs no program, so move it, or for a commit set "
              "XDG_CACHE_HOME to a folder on another disk";
    else if (cause == ENOENT && !strchr(program, '/'))
        fix = "a bare name is looked up on PATH, so write ./NAME for a program in dir";
    return error_broken(error, "%s; %s", strerror(cause), fix);
}
