#include "harness/identity/scripts.h"

#include <ctype.h>
#include <dirent.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/base/param.h"

// Each list starts and ends with a blank.
static const struct {
    const char *interpreters, *extensions;
} languages[] = {
    {" sh bash dash zsh ", " sh bash "},
    {" python pypy ", " py pyx so "},
    {" node nodejs deno bun ", " js mjs cjs ts wasm "},
    {" ruby ", " rb "},
    {" lua luajit ", " lua "},
    {" perl ", " pl pm "},
    {" php ", " php "},
    {" julia ", " jl "},
    {" Rscript ", " R r "},
    {" java ", " java class "},
};
enum { SHELL = 1 }; // languages are sets, as bits

static unsigned find_language(const char *word, size_t length, bool by_extension) {
    char padded[16];
    if (length == 0 || length > sizeof padded - 3)
        return 0;
    snprintf(padded, sizeof padded, " %.*s ", (int)length, word);
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strstr(by_extension ? languages[i].extensions : languages[i].interpreters, padded))
            return 1U << i;
    return 0;
}

static size_t count_letters(const char *text) {
    size_t count = 0;
    while (isalpha((unsigned char)text[count]))
        count++;
    return count;
}

static unsigned language_of_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? find_language(dot + 1, strlen(dot + 1), true) : 0;
}

static unsigned language_of_program(const char *program) {
    const char *slash = strrchr(program, '/'), *name = slash ? slash + 1 : program;
    size_t length = count_letters(name);
    return name[length + strspn(name + length, "0123456789.")] ? 0
                                                               : find_language(name, length, false);
}

bool script_is_interpreter(const char *program) {
    return language_of_program(program) != 0;
}

bool script_is_named(const char *path) {
    return language_of_name(path) != 0;
}

char *script_first_line(const char *path, char line[SCRIPT_LINE_TEXT]) {
    FILE *file = fopen(path, "re");
    bool has_line = file && fgets(line, SCRIPT_LINE_TEXT, file) && strncmp(line, "#!", 2) == 0;
    if (file)
        fclose(file);
    return has_line ? line + 2 : NULL;
}

static unsigned language_of_script(const char *path) {
    char line[SCRIPT_LINE_TEXT], *rest = script_first_line(path, line);
    unsigned language = language_of_name(path);
    while (!language && rest)
        language = language_of_program(strsep(&rest, " \t\r\n"));
    return language;
}

typedef struct {
    const char *script;
    size_t folder_length;
    unsigned languages;
    GString *sources; // of the script and of those beside it
    NeighbourVisitor *visit;
    void *context;
    Error *error;
} Search;

static void read_source(Search *search, const char *path) {
    FILE *file = fopen(path, "re");
    for (int byte; file && (byte = getc_unlocked(file)) > 0;)
        g_string_append_c(search->sources, (char)byte);
    if (file)
        fclose(file);
    g_string_append_c(search->sources, '\n');
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool is_mentioned(const Search *search, const char *name) {
    const char *text = search->sources->str;
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

static bool search_folder(Search *search, const char *folder, int depth);

// A link to a folder is followed only beside the script, so that no search runs in a circle.
static bool search_entry(Search *search, const char *path, int depth, bool folders) {
    const char *name = strrchr(path, '/') + 1;
    struct stat status;
    if (*name == '.' || strcmp(path, search->script) == 0 ||
        (folders && depth ? lstat(path, &status) : stat(path, &status)) != 0)
        return true;
    if (folders)
        return !S_ISDIR(status.st_mode) || strcmp(name, "node_modules") == 0 ||
               strcmp(name, "site-packages") == 0 || (depth == 0 && !is_mentioned(search, name)) ||
               search_folder(search, path, depth + 1);
    bool is_source = language_of_name(name) & search->languages;
    bool is_called =
        search->languages & SHELL && status.st_mode & S_IXUSR && is_mentioned(search, name);
    if (!S_ISREG(status.st_mode) || !(is_source || is_called))
        return true;
    if (is_source && depth == 0)
        read_source(search, path);
    return search->visit(search->context, path + search->folder_length + 1, path, search->error);
}

// Files come first, since they say which folders count.
static bool search_folder(Search *search, const char *folder, int depth) {
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : "/", &entries, NULL, alphasort);
    bool ok = true;
    for (int i = 0; ok && i < 2 * count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%s", folder, entries[i % count]->d_name);
        ok = search_entry(search, path, depth, i >= count);
    }
    while (count > 0)
        g_free(entries[--count]);
    g_free(entries);
    return ok;
}

bool script_visit_neighbours(const char *script, NeighbourVisitor *visit, void *context,
                             Error *error) {
    Search search = {script,
                     (size_t)(strrchr(script, '/') - script),
                     language_of_script(script),
                     .visit = visit,
                     .context = context,
                     .error = error};
    if (!search.languages)
        return true;
    g_autoptr(GString) sources = g_string_new(NULL);
    search.sources = sources;
    read_source(&search, script);
    if (search.languages == SHELL)
        for (const char *dot = sources->str; (dot = strchr(dot, '.')); dot++)
            search.languages |= find_language(dot + 1, count_letters(dot + 1), true);
    g_autofree char *folder = g_strndup(script, search.folder_length);
    return search_folder(&search, folder, 0);
}
