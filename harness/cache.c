#include "harness/cache.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/files.h"

char *cache_folder(const char *kind, Error *error) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char *folder = NULL;
    if (cache && *cache == '/')
        folder = text_printf(error, "%s/winrate/%s/", cache, kind);
    else if (home && *home == '/')
        folder = text_printf(error, "%s/.cache/winrate/%s/", home, kind);
    else
        error_broken(error, "there is no home folder; choose a place");
    if (folder && create_folders_for(folder, error))
        return folder;
    free(folder);
    error_append(error, " for winrate's cache, by setting XDG_CACHE_HOME");
    return NULL;
}
