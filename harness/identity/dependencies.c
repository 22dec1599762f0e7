#include "harness/identity/dependencies.h"

#include "harness/support/words.h"

const char *spec_text(const Spec *spec, const char *name) {
    if (spec->schema->plugin_content) // whose parameters may have the names of an engine's
        return NULL;
    for (int i = 0; i < spec->schema->param_count; i++)
        if (spec->values[i].set && strcmp(spec->schema->params[i].name, name) == 0)
            return spec->values[i].text;
    return NULL;
}

Word word_of(WordRole role, const char *text, const char *folder) {
    const char *equals = role == WORD_ARGUMENT ? strchr(text, '=') : NULL;
    const char *name = equals ? equals + 1 : text;
    bool is_path = *name == '/' || (folder && (role != WORD_PROGRAM || strchr(name, '/')));
    g_autofree char *base = folder ? g_canonicalize_filename(folder, NULL) : NULL;
    g_autofree char *path = is_path ? g_canonicalize_filename(name, base) : NULL;
    return (Word){role, g_intern_string(text), (size_t)(name - text), g_intern_string(path)};
}

GArray *dependencies_list(const Spec *spec) {
    GArray *list = g_array_new(false, false, sizeof(Word));
    const char *folder = spec_text(spec, "dir") ? spec_text(spec, "dir") : ".";
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        const char *text = spec->values[i].text;
        if (!spec->values[i].set || param->type < PARAM_FILE || param->type == PARAM_FOLDER ||
            text == spec_text(spec, "writes"))
            continue;
        bool is_build = text == spec_text(spec, "build");
        Word head = {WORD_TEXT, g_intern_string(is_build ? text : param->name)};
        if (param->type == PARAM_FILE)
            head = (Word){WORD_LISTED, head.text, 0, word_of(WORD_LISTED, text, ".").path};
        g_array_append_val(list, head);
        g_autofree char **words =
            param->type == PARAM_FILE || is_build ? NULL : words_split(text, &(Error){0});
        for (int at = 0; words && words[at]; at++) {
            Word word = word_of(param->type == PARAM_FILES                ? WORD_LISTED
                                : param->type == PARAM_COMMAND && at == 0 ? WORD_PROGRAM
                                                                          : WORD_ARGUMENT,
                                words[at], spec_text(spec, "git") ? NULL : folder);
            word.text = word.role == WORD_LISTED ? "" : word.text;
            g_array_append_val(list, word);
        }
    }
    return list;
}

char *spec_settings(const Spec *spec, Error *error) {
    Spec rest = *spec;
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        if (param->type >= PARAM_FILE ||
            (!spec->schema->plugin_content && strcmp(param->name, "trace") == 0))
            rest.values[i].set = false;
    }
    return spec_format(&rest, SPEC_SHORT, error);
}
