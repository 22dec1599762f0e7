#include "harness/support/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/support/words.h"

char *paths_join(const char *folder, const char *path, Error *error) {
    return *path == '/' ? duplicate(path, error) : text_printf(error, "%s/%s", folder, path);
}

// Why a path will not do, or NULL if it will.
static const char *objection(const char *path, ParamType type) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, type == PARAM_FOLDER ? X_OK : R_OK) != 0)
        return strerror(errno);
    if (type == PARAM_FOLDER)
        return S_ISDIR(status.st_mode) ? NULL : "it is not a folder";
    return S_ISREG(status.st_mode) ? NULL : "it is not a regular file";
}

char *paths_resolve(const char *folder, const char *path, ParamType type, Error *error) {
    char *joined = paths_join(folder, path, error);
    if (!joined)
        return NULL;
    const char *reason = objection(joined, type);
    char *absolute = reason ? NULL : realpath(joined, NULL);
    if (!absolute) {
        error_input(error, "cannot use the %s \"%.500s\": %s",
                    type == PARAM_FOLDER ? "folder" : "file", path,
                    reason ? reason : strerror(errno));
        if (*path != '/')
            error_append(error, "; the path is relative to %s", folder);
        if (strpbrk(path, "\\\b\f\n\r\t"))
            error_append(error, "; write / between folders");
    }
    free(joined);
    return absolute;
}

static char *resolve_list(char *const *paths, const char *folder, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    size_t done = 0;
    for (; paths[done]; done++) {
        char *absolute = paths_resolve(folder, paths[done], PARAM_FILE, error);
        if (!absolute)
            break;
        fputs(done ? " " : "", text.out);
        words_print(absolute, text.out);
        free(absolute);
    }
    char *list = text_finish(&text, error);
    if (!paths[done])
        return list;
    free(list);
    return NULL;
}

static bool replace_text(ParamValue *value, char *text) {
    if (!text)
        return false;
    free(value->text);
    value->text = text;
    return true;
}

static bool resolve_value(ParamType type, ParamValue *value, const char *folder, Error *error) {
    if (type < PARAM_COMMAND)
        return replace_text(value, paths_resolve(folder, value->text, type, error));
    char **words = words_split(value->text, error);
    bool ok =
        words && (type != PARAM_FILES || replace_text(value, resolve_list(words, folder, error)));
    free(words);
    return ok;
}

bool paths_resolve_spec(Spec *spec, const char *folder, Error *error) {
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        if (param->type > PARAM_TEXT && spec->values[i].set &&
            !resolve_value(param->type, &spec->values[i], folder, error))
            return error_at(error, "%s", param->name);
    }
    return true;
}
