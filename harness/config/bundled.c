#include "harness/config/bundled.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/base/param.h"
#include "engine/base/text.h"

// From the executable's folder: the link that a build makes, and where an installation has them.
static const char *const places[] = {"bundled-configs", "../share/winrate/configs"};

static bool find_folder(char folder[PATH_MAX]) {
    char program[PATH_MAX], candidate[2 * PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    const char *home = dirname(program);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(candidate, sizeof candidate, "%s/%s", home, places[i]);
        if (realpath(candidate, folder))
            return true;
    }
    return false;
}

// NAME.json, which leaves out winrate.schema.json.
static int is_config(const struct dirent *entry) {
    const char *dot = strchr(entry->d_name, '.');
    return dot && strcmp(dot, ".json") == 0;
}

bool bundled_open(Bundle *bundle, Error *error) {
    *bundle = (Bundle){0};
    struct dirent **entries = NULL;
    int count =
        find_folder(bundle->folder) ? scandir(bundle->folder, &entries, is_config, alphasort) : 0;
    bundle->count = count > 0 ? (size_t)count : 0;
    bundle->names = allocate(bundle->count, sizeof(char *) + NAME_MAX, error);
    for (size_t i = 0; i < bundle->count; i++) {
        if (bundle->names) {
            char *name = (char *)(bundle->names + bundle->count) + i * NAME_MAX;
            bundle->names[i] = memcpy(name, entries[i]->d_name, strcspn(entries[i]->d_name, "."));
        }
        free(entries[i]);
    }
    free(entries);
    return bundle->names != NULL;
}

void bundled_close(Bundle *bundle) {
    free(bundle->names);
}

static char *choose(const Bundle *bundle, const char *name, Error *error) {
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name;
    size_t length = strcspn(file, ".");
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%.*s", (int)length, file);
    bool is_bare = !slash && (!file[length] || strcasecmp(file + length, ".json") == 0);
    for (size_t i = 0; is_bare && i < bundle->count; i++)
        if (strcasecmp(stem, bundle->names[i]) == 0)
            return text_printf(error, "%s/%s.json", bundle->folder, bundle->names[i]);
    error_append(error, "; give a config's path, or a bundled config's name");
    error_suggest(error, stem, bundle->names, bundle->count);
    return NULL;
}

char *bundled_config_path(const char *name, Error *error) {
    struct stat status;
    int failure = stat(name, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (!failure)
        return duplicate(name, error);
    error_input(error, "cannot read %.500s: %s", name, strerror(failure));
    Bundle bundle;
    char *path = bundled_open(&bundle, error) ? choose(&bundle, name, error) : NULL;
    bundled_close(&bundle);
    return path;
}
