#include "harness/experiment/bundled.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/param.h"
#include "engine/text.h"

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

static char *choose(const char *folder, const char *name, struct dirent **entries, size_t count,
                    Error *error) {
    const char **stems = allocate(count, sizeof *stems, error);
    char *path = NULL;
    for (size_t i = 0; stems && i < count; i++) {
        char *file = entries[i]->d_name;
        bool is_named = strcasecmp(name, file) == 0;
        file[strcspn(file, ".")] = '\0';
        stems[i] = file;
        if (!path && (is_named || strcasecmp(name, file) == 0))
            path = text_printf(error, "%s/%s.json", folder, file);
    }
    if (stems && !path) {
        char stem[NAME_MAX + 1];
        const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name;
        snprintf(stem, sizeof stem, "%.*s", (int)strcspn(file, "."), file);
        error_append(error, ", and no bundled config has that name");
        error_suggest(error, stem, stems, count);
    }
    free(stems);
    return path;
}

char *bundled_config_path(const char *name, Error *error) {
    struct stat status;
    int failure = stat(name, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (!failure)
        return duplicate(name, error);
    error_input(error, "cannot read %.500s: %s", name, strerror(failure));
    char folder[PATH_MAX];
    struct dirent **entries;
    int count = find_folder(folder) ? scandir(folder, &entries, is_config, alphasort) : -1;
    if (count < 0)
        return NULL;
    char *path = choose(folder, name, entries, (size_t)count, error);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return path;
}
