#include "harness/experiment/identity.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/experiment/arena.h"
#include "harness/experiment/paths.h"
#include "harness/experiment/stored.h"
#include "harness/program.h"
#include "harness/words.h"

typedef struct {
    uint64_t hash;
    const char *folder; // the player's working folder
    int files;          // how many of its words named a file
    Error *error;
} Fingerprint;

static void add_text(Fingerprint *print, const char *text, size_t length) {
    print->hash = hash_bytes(hash_add(print->hash, length), text, length);
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0;
}

static bool add_content(Fingerprint *print, const char *path) {
    FILE *file = fopen(path, "rbe");
    char block[1 << 14];
    for (size_t length = sizeof block; file && length == sizeof block;) {
        length = fread(block, 1, sizeof block, file);
        add_text(print, block, length);
    }
    bool ok = (file && !ferror(file)) ||
              error_input(print->error, "cannot read %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return ok;
}

// A program that is not found adds nothing: the run says so when it cannot start it.
static bool add_program_on_path(Fingerprint *print, const char *name) {
    char path[PATH_MAX];
    return program_find(print->folder, name, path) != 0 || !is_file(path) ||
           add_content(print, path);
}

// A word may name a file as a whole, or after an equals sign: --weights=FILE.
static bool add_word(Fingerprint *print, const char *word) {
    const char *equals = strchr(word, '='), *names[] = {word, equals ? equals + 1 : NULL};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        char *path = paths_join(print->folder, names[i], print->error);
        if (!path)
            return false;
        bool found = is_file(path), ok = !found || add_content(print, path);
        free(path);
        if (found) {
            print->files++;
            add_text(print, word, (size_t)(names[i] - word));
            return ok;
        }
    }
    add_text(print, word, strlen(word));
    return true;
}

static bool add_words(Fingerprint *print, ParamType type, const char *text) {
    char **words = words_split(text, print->error);
    bool ok = words != NULL;
    for (size_t i = 0; ok && words[i]; i++)
        if (type == PARAM_COMMAND && i == 0 && !strchr(words[i], '/')) {
            add_text(print, words[i], strlen(words[i]));
            ok = add_program_on_path(print, words[i]);
        } else
            ok = add_word(print, words[i]);
    free(words);
    return ok;
}

// Takes the paths out of the spec, and adds what they lead to.
static bool add_files(Fingerprint *print, Spec *spec) {
    const Param *params = spec->schema->params;
    for (int i = 0; i < spec->schema->param_count; i++)
        if (params[i].type == PARAM_FOLDER && spec->values[i].set)
            print->folder = spec->values[i].text;
    for (int i = 0; i < spec->schema->param_count; i++) {
        ParamValue *value = &spec->values[i];
        if (params[i].type <= PARAM_TEXT || !value->set)
            continue;
        value->set = false;
        print->hash = hash_add(print->hash, (uint64_t)i);
        if ((params[i].type == PARAM_FILE && !add_content(print, value->text)) ||
            (params[i].type >= PARAM_COMMAND && !add_words(print, params[i].type, value->text)))
            return false;
    }
    // With `python3 -m bot`, only the folder tells one engine from another.
    if (print->files == 0)
        add_text(print, print->folder, strlen(print->folder));
    return true;
}

static bool fingerprint(const Catalog *players, const char *player, uint64_t *hash, Error *error) {
    Spec spec;
    Fingerprint print = {.folder = ".", .error = error};
    char *rest = spec_parse(&spec, players, player, error) && add_files(&print, &spec)
                     ? spec_format(&spec, SPEC_FULL, error)
                     : NULL;
    bool ok = rest != NULL;
    if (ok)
        add_text(&print, rest, strlen(rest));
    *hash = print.hash;
    free(rest);
    spec_destroy(&spec);
    return ok;
}

bool experiment_identity(const Experiment *experiment, uint64_t *identity, Error *error) {
    const ExperimentArena *arena = experiment->arena;
    uint64_t sum = 0; // so the order in which players are declared makes no difference
    for (int i = 0; i < arena->member_count; i++) {
        const Entrant *entrant = &arena->members[i].entrant;
        uint64_t hash;
        if (!arena->members[i].plays)
            continue;
        if (!fingerprint(experiment->catalogs.players, entrant->spec, &hash, error))
            return error_at(error, "player \"%.200s\"", entrant->label);
        sum += hash_bytes(hash, entrant->label, strlen(entrant->label));
    }
    char *text = stored_format(experiment, true, error);
    if (!text)
        return false;
    *identity = hash_bytes(sum, text, strlen(text));
    free(text);
    return true;
}
