#include "harness/support/cache.h"

#include <glib.h>

#include "harness/support/files.h"

char *cache_folder(const char *kind, Error *error) {
    const char *cache = g_getenv("XDG_CACHE_HOME"), *home = g_getenv("HOME");
    g_autofree char *folder = NULL;
    if (cache && *cache == '/')
        folder = g_strdup_printf("%s/winrate/%s/", cache, kind);
    else if (home && *home == '/')
        folder = g_strdup_printf("%s/.cache/winrate/%s/", home, kind);
    else
        error_broken(error, "there is no home folder; choose a place");
    if (folder && create_folders_for(folder, error))
        return g_steal_pointer(&folder);
    error_append(error, " for winrate's cache, by setting XDG_CACHE_HOME");
    return NULL;
}
