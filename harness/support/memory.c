#include "harness/support/memory.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// GLib's fatal errors are a failed allocation or a thread that did not start. Nothing here may
// allocate.
static void exit_at_once(const char *domain, GLogLevelFlags level, const char *cause, void *code) {
    (void)domain, (void)level;
    fprintf(stderr, "winrate: %s; use fewer threads or less memory\n",
            strstr(cause, "allocat") ? "out of memory" : cause);
    _exit(GPOINTER_TO_INT(code));
}

void memory_exit_when_exhausted(int code) {
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_at_once, GINT_TO_POINTER(code)); // NOLINT(performance-no-int-to-ptr)
}
