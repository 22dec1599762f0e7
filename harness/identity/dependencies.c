#include "harness/identity/dependencies.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/identity/scripts.h"
#include "harness/support/program.h"
#include "harness/support/words.h"

typedef struct {
    const char *folder; // the program's; NULL for a commit, whose hash stands for all in it
    char **writes;
    int files; // how many words named one
    DependencyVisitor *visit;
    void *context;
    Error *error;
} Walk;

const char *spec_text(const Spec *spec, const char *name) {
    if (spec->schema->plugin_content) // whose parameters may have the names of an engine's
        return NULL;
    for (int i = 0; i < spec->schema->param_count; i++)
        if (spec->values[i].set && strcmp(spec->schema->params[i].name, name) == 0)
            return spec->values[i].text;
    return NULL;
}

static bool add(const Walk *walk, const char *text, const char *path) {
    return walk->visit(walk->context, &(Dependency){text, strlen(text), path}, walk->error);
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0;
}

static bool add_neighbour(void *walk, const char *name, const char *path,
                          __attribute__((unused)) Error *error) {
    return !is_file(path) || add(walk, name, path);
}

// Visits `word` with that file, if there is one.
static bool add_file(Walk *walk, const char *name, Dependency word, bool *found) {
    *found = false;
    if (!walk->folder && *name != '/')
        return true;
    if (strncmp(name, "./", 2) == 0)
        name += 1 + strspn(name + 1, "/");
    char *joined = *name == '/' ? g_strdup(name) : g_strconcat(walk->folder, "/", name, NULL);
    *found = is_file(joined);
    // A script's imports lie beside its real self, not beside a link to it.
    char real[PATH_MAX];
    word.path = joined;
    word.may_be_log &= !script_is_named(name);
    walk->files += *found;
    bool ok = !*found || (walk->visit(walk->context, &word, walk->error) &&
                          (!realpath(joined, real) ||
                           script_visit_neighbours(real, add_neighbour, walk, walk->error)));
    g_free(joined);
    return ok;
}

// Whether "log" is a word of its own, as in LogFile, --debug-log and logfile, but not in catalog.
static bool says_log(const char *text, size_t length) {
    for (const char *at = text; (at = strcasestr(at, "log")) && at + 3 <= text + length; at++)
        if ((at == text || !isalpha((unsigned char)at[-1]) ||
             (*at == 'L' && islower((unsigned char)at[-1]))) &&
            (!islower((unsigned char)at[3]) || strncmp(at + 3, "file", 4) == 0))
            return true;
    return false;
}

// `flag` is the option or the flag that the name is the value of.
static bool is_log(const Walk *walk, const char *name, const char *flag, size_t flag_length) {
    for (char **written = walk->writes; *written; written++)
        if (strcmp(*written, name) == 0)
            return true;
    const char *slash = strrchr(name, '/'), *base = slash ? slash + 1 : name;
    const char *dot = strrchr(base, '.');
    if (script_is_named(name))
        return false;
    return strcmp(dot ? dot + 1 : base, "log") == 0 || strcmp(base, "log.txt") == 0 ||
           (says_log(flag, flag_length) && (!dot || strcmp(dot, ".txt") == 0));
}

// `python3 -m bot.main` runs bot/main.py or bot/main/__main__.py.
static bool add_module(Walk *walk, const char *module) {
    bool ok = true, found = false;
    for (int package = 0; ok && !found && package < 2; package++) {
        g_autofree char *name = g_strdup_printf("%s%s.py", module, package ? "/__main__" : "");
        for (size_t i = 0; module[i]; i++)
            name[i] = module[i] == '.' ? '/' : module[i];
        ok = add_file(walk, name, (Dependency){""}, &found);
    }
    return ok;
}

// The programs and scripts in `sh -c './bot 2> errors'`.
static bool add_shell_text(Walk *walk, const char *text) {
    char *copy = g_strdup(text), *rest = copy, path[PATH_MAX];
    bool ok = true, found;
    while (ok && rest && walk->folder) {
        const char *name = strsep(&rest, " \t\n;&|()'\"");
        if (script_is_named(name) || (strchr(name, '/') && !program_find(walk->folder, name, path)))
            ok = add_file(walk, name, (Dependency){""}, &found);
    }
    g_free(copy);
    return ok;
}

// A word may name a file as a whole, or after an equals sign: --weights=FILE.
static bool add_argument(Walk *walk, const char *word, const char *previous) {
    const char *equals = strchr(word, '=');
    size_t prefix = equals ? (size_t)(equals + 1 - word) : 0;
    if (equals ? is_log(walk, equals + 1, word, prefix)
               : is_log(walk, word, previous, *previous == '-' ? strlen(previous) : 0))
        return add(walk, word, NULL);
    bool found = false;
    return (strcmp(previous, "-m") != 0 || add_module(walk, word)) &&
           (strcmp(previous, "-c") != 0 || add_shell_text(walk, word)) &&
           add_file(walk, word, (Dependency){"", .may_be_log = true}, &found) &&
           (found || !equals ||
            add_file(walk, equals + 1, (Dependency){word, prefix, .may_be_log = true}, &found)) &&
           (found || add(walk, word, NULL));
}

// A program that is not found adds only its name; programs_check refuses it.
static bool add_program(Walk *walk, const char *name) {
    char path[PATH_MAX];
    bool found = false;
    if (!strchr(name, '/'))
        return add(walk, name,
                   !program_find(walk->folder ? walk->folder : "/", name, path) && is_file(path)
                       ? path
                       : NULL);
    return add_file(walk, name, (Dependency){""}, &found) && (found || add(walk, name, NULL));
}

static bool add_words(Walk *walk, ParamType type, const char *text) {
    char **words = words_split(text, walk->error);
    bool ok = words != NULL, found;
    for (size_t i = 0; ok && words[i]; i++)
        if (type == PARAM_FILES)
            ok = add_file(walk, words[i], (Dependency){""}, &found);
        else if (type == PARAM_COMMAND && i == 0)
            ok = add_program(walk, words[i]);
        else
            ok = add_argument(walk, words[i], i ? words[i - 1] : "");
    g_free(words);
    return ok;
}

bool dependencies_visit(const Spec *spec, DependencyVisitor *visit, void *context, Error *error) {
    const char *folder = spec_text(spec, "dir"), *writes = spec_text(spec, "writes");
    Walk walk = {folder ? folder : ".", words_split(writes ? writes : "", error), .visit = visit,
                 .context = context, .error = error};
    if (spec_text(spec, "git"))
        walk.folder = folder = NULL;
    bool ok = walk.writes != NULL;
    for (int i = 0; ok && i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        const char *text = spec->values[i].set ? spec->values[i].text : NULL;
        if (text && param->type == PARAM_FILE)
            ok = add(&walk, param->name, text);
        else if (text && strcmp(param->name, "build") == 0)
            ok = add(&walk, text, NULL);
        else if (text && text != writes && param->type >= PARAM_COMMAND)
            ok = add(&walk, param->name, NULL) && add_words(&walk, param->type, text);
    }
    g_free(walk.writes);
    // With `java Bot`, only the folder tells one engine from another.
    return ok && (!folder || walk.files || add(&walk, folder, NULL));
}
