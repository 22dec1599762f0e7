#include "harness/process/launcher.h"

#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void launcher_clear(Launcher *launcher) {
    g_free(launcher->plain);
    if (launcher->script > 0)
        close(launcher->script);
    *launcher = (Launcher){0};
}

bool launcher_set(Launcher *launcher, const char *command, Error *error) {
    launcher_clear(launcher);
    if (!strchr(command, '\''))
        return (launcher->plain = g_strdup(command));
    launcher->script = memfd_create("launcher", MFD_CLOEXEC);
    launcher->plain = g_strdup_printf("/proc/%d/fd/%d", getpid(), launcher->script);
    return (launcher->script >= 0 &&
            dprintf(launcher->script, "#!/bin/sh\nexec %s \"$@\"\n", command) > 0) ||
           error_broken(error, "cannot make a launcher for %.200s: %m", command);
}
