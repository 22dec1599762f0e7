#include "harness/plugins/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/base/rng.h"
#include "engine/base/text.h"
#include "harness/files.h"

enum { MOST_FILES = 256 };

typedef struct {
    uint64_t hash;
    struct stat seen[MOST_FILES];
    int seen_count;
    Error *error;
} Sources;

static bool ends_with(const char *text, const char *end) {
    return strlen(text) > strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

bool plugin_is_source(const char *path) {
    return ends_with(path, ".c");
}

static bool add_file(Sources *sources, const char *path, bool is_source);

// A name that leads to no file is the compiler's to find, or to complain of.
static bool add_included(Sources *sources, const char *path, const char *line) {
    int start = 0, end = 0;
    sscanf(line, " # include \"%n%*[^\"]%n", &start, &end);
    if (!end)
        return true;
    int folder = line[start] == '/' ? 0 : (int)(strrchr(path, '/') + 1 - path);
    char *included =
        text_printf(sources->error, "%.*s%.*s", folder, path, end - start, line + start);
    struct stat status;
    bool ok = included && (stat(included, &status) != 0 || !S_ISREG(status.st_mode) ||
                           add_file(sources, included, true));
    free(included);
    return ok;
}

static bool add_lines(Sources *sources, const char *path, FILE *file, bool is_source) {
    struct stat *status = &sources->seen[sources->seen_count];
    if (fstat(fileno(file), status) != 0)
        return error_input(sources->error, "cannot read %s: %s", path, strerror(errno));
    for (const struct stat *seen = sources->seen; seen < status; seen++)
        if (is_same_inode(seen, status))
            return true;
    if (++sources->seen_count == MOST_FILES)
        return error_input(sources->error,
                           "it includes %d files or more; build it into a .so yourself",
                           MOST_FILES);
    char *line = NULL;
    size_t room = 0;
    bool ok = true;
    for (ssize_t length; ok && (length = getline(&line, &room, file)) > 0;) {
        sources->hash = hash_bytes(sources->hash, line, (size_t)length);
        ok = !is_source || add_included(sources, path, line);
    }
    free(line);
    return ok &&
           (feof(file) || error_input(sources->error, "cannot read %s: %s", path, strerror(errno)));
}

static bool add_file(Sources *sources, const char *path, bool is_source) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_input(sources->error, "cannot read %s: %s", path, strerror(errno));
    bool ok = add_lines(sources, path, file, is_source);
    fclose(file);
    return ok;
}

bool plugin_content(const char *path, uint64_t *content, Error *error) {
    if (!plugin_is_source(path) && !ends_with(path, ".so"))
        return error_input(error, "a plug-in's name ends in .c or .so; rename it");
    Sources sources = {.error = error};
    bool ok = add_file(&sources, path, plugin_is_source(path));
    *content = sources.hash;
    return ok;
}
