#include "harness/config/files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/support/words.h"

enum { MAX_SOURCE_MIB = 16, MAX_SOURCE_BYTES = MAX_SOURCE_MIB << 20 };

char *source_place(const char *name, const char *text, const char *at) {
    int line = 1, column = 1;
    for (; text < at; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + ((*text & 0xc0) != 0x80);
    }
    return g_strdup_printf("%s:%d:%d", name, line, column);
}

char *source_decode(const char *name, const char *bytes, size_t length, Error *error) {
    static const char byte_order_mark[] = "\ufeff";
    const char *end, *at = bytes;
    bool is_valid = g_utf8_validate_len(bytes, length, &end);
    if (end - at >= 3 && memcmp(at, byte_order_mark, 3) == 0)
        at += 3;
    g_autoptr(GString) text = g_string_sized_new((size_t)(end - at));
    for (; at < end; at++)
        if (*at != '\r' || at + 1 == end || at[1] != '\n')
            g_string_append_c(text, *at == '\r' ? '\n' : *at);
    if (is_valid)
        return g_string_free(g_steal_pointer(&text), false);
    g_autofree char *place = source_place(name, text->str, text->str + text->len);
    g_autofree char *quoted = g_shell_quote(name);
    error_input(error,
                "%s: found %s; text must be UTF-8, so convert a file in UTF-16 with `iconv "
                "-f UTF-16 -t UTF-8 %s > converted`, and any other with its encoding after -f, "
                "such as UTF-16BE, UTF-32 or WINDOWS-1252",
                place, *end ? "bytes that are not UTF-8" : "a NUL byte", quoted);
    return NULL;
}

char *source_read(const char *path, Error *error) {
    // A pipe has no size to ask for, and pages that stay untouched cost nothing.
    char *bytes = g_malloc(MAX_SOURCE_BYTES + 1), *text = NULL;
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(bytes, 1, MAX_SOURCE_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        error_input(error, "cannot read %s: %s", path, strerror(errno));
    else if (length > MAX_SOURCE_BYTES)
        error_input(error, "%s: the file is too large; allowed: %d MiB", path, MAX_SOURCE_MIB);
    else
        text = source_decode(path, bytes, length, error);
    if (file)
        fclose(file);
    g_free(bytes);
    return text;
}

char *paths_join(const char *folder, const char *path) {
    return *path == '/' ? g_strdup(path) : g_strconcat(folder, "/", path, NULL);
}

// Why a path will not do, or NULL if it will.
static const char *objection(const char *path, ParamType type) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, type == PARAM_FOLDER ? X_OK : R_OK) != 0)
        return strerror(errno);
    if (type == PARAM_FILES && S_ISDIR(status.st_mode))
        return NULL;
    if (type == PARAM_FOLDER)
        return S_ISDIR(status.st_mode) ? NULL : "it is not a folder";
    return S_ISREG(status.st_mode) ? NULL : "it is not a regular file";
}

char *paths_resolve(const char *folder, const char *path, ParamType type, Error *error) {
    g_autofree char *joined = paths_join(folder, path);
    const char *reason = objection(joined, type);
    char *absolute = reason ? NULL : realpath(joined, NULL);
    if (absolute)
        return absolute;
    error_input(error, "cannot use the %s \"%.500s\": %s", type == PARAM_FOLDER ? "folder" : "file",
                path, reason ? reason : strerror(errno));
    if (*path != '/')
        error_append(error, "; the path is relative to %s", folder);
    if (strpbrk(path, "\\\b\f\n\r\t"))
        error_append(error, "; write / between folders");
    return NULL;
}

static char *resolve_value(ParamType type, const char *text, const char *folder, Error *error) {
    if (type < PARAM_COMMAND)
        return paths_resolve(folder, text, type, error);
    g_autofree char **words = words_split(text, error);
    if (!words || type != PARAM_FILES)
        return words ? g_strdup(text) : NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; words[i]; i++) {
        g_autofree char *path = paths_resolve(folder, words[i], PARAM_FILES, error);
        if (!path)
            return NULL;
        words_append(list, (char *[]){path, NULL});
    }
    return g_strdup(list->str);
}

bool paths_finish_spec(Spec *spec, const char *folder, Error *error) {
    if (!spec_finish(spec, error))
        return false;
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        if (param->type <= PARAM_TEXT || !spec->values[i].set)
            continue;
        g_autofree char *written = spec->values[i].text;
        if (!(spec->values[i].text = resolve_value(param->type, written, folder, error)))
            return error_at(error, "%s", param->name);
    }
    return true;
}

// Beside the executable is the link that a build makes; an installation has them under share/.
static char *bundled_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(program ? program : "/");
    char *folder = paths_resolve(home, "bundled-configs", PARAM_FOLDER, &(Error){0});
    return folder ? folder
                  : paths_resolve(home, "../share/winrate/configs", PARAM_FOLDER, &(Error){0});
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **bundled_names(void) {
    g_autofree char *folder = bundled_folder();
    g_autoptr(GDir) files = folder ? g_dir_open(folder, 0, NULL) : NULL;
    GPtrArray *names = g_ptr_array_new();
    for (const char *file; files && (file = g_dir_read_name(files));)
        if (g_strcmp0(strchr(file, '.'), ".json") == 0) // which leaves out winrate.schema.json
            g_ptr_array_add(names, g_strndup(file, strcspn(file, ".")));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

char *bundled_config_path(const char *name, Error *error) {
    struct stat status;
    int failure = stat(name, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (!failure)
        return g_strdup(name);
    g_auto(GStrv) names = bundled_names();
    g_autofree char *folder = bundled_folder(), *stem = g_path_get_basename(name);
    stem[strcspn(stem, ".")] = '\0';
    const char *ending = name + strcspn(name, "./");
    for (int i = 0; names[i] && (!*ending || strcasecmp(ending, ".json") == 0); i++)
        if (strcasecmp(stem, names[i]) == 0)
            return g_strdup_printf("%s/%s.json", folder, names[i]);
    error_input(error, "cannot read %.500s: %s; give a config's path, or a bundled config's name",
                name, strerror(failure));
    error_suggest(error, stem, (const char *const *)names, g_strv_length(names));
    return NULL;
}
