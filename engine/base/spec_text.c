// A spec as a string: reading one, and writing one.
#include "engine/base/spec.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

// The quote that closes a wholly quoted value, or NULL if the value is not one.
static char *closing_quote(char *value) {
    if (*value != '"')
        return NULL;
    char *quote = strchr(value + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote && strchr(",", quote[1 + strspn(quote + 1, " \t\r\n")]) ? quote : NULL;
}

// The first comma outside brackets, or the end. A comma before NAME= ends even an open bracket.
static char *end_of_formula(char *at) {
    for (int open = 0; *at; at++) {
        open += (*at == '(') - (*at == ')');
        if (*at != ',')
            continue;
        const char *next = at + 1 + strspn(at + 1, " \t");
        next += formula_name_length(next);
        if (open <= 0 || (next[0] == '=' && next[1] != '='))
            break;
    }
    return at;
}

// Cuts the next value out of *rest, which becomes NULL after the last.
static char *cut_value(char **rest, bool is_formula) {
    char *value = *rest + strspn(*rest, " \t");
    char *end = closing_quote(value);
    if (!end) {
        *rest = is_formula ? end_of_formula(value) : value;
        strsep(rest, ",");
        return trim(value);
    }
    *rest = end;
    strsep(rest, ",");
    char *write = value;
    for (const char *read = value + 1; read < end; read += 1 + (*read == '"'))
        *write++ = *read;
    *write = '\0';
    return value;
}

static bool read_in_place(Spec *spec, const Catalog *catalog, char *rest, SpecSetter *set,
                          void *context, Error *error) {
    if (!spec_begin(spec, catalog, trim(strsep(&rest, ":")), error))
        return false;
    while (rest && *trim(rest)) {
        if (rest[strcspn(rest, "=,")] != '=')
            return error_input(error,
                               "found \"%.200s\" after %s; write NAME=VALUE, and put a "
                               "value that holds a comma in double quotes",
                               strsep(&rest, ","), spec->schema->name);
        const char *name = trim(strsep(&rest, "="));
        int formula = schema_find_formula(spec->schema);
        bool is_formula = formula >= 0 && strcasecmp(name, spec->schema->params[formula].name) == 0;
        if (!set(context, spec, name, cut_value(&rest, is_formula), error))
            return false;
    }
    return true;
}

bool spec_read_with(Spec *spec, const Catalog *catalog, const char *text, SpecSetter *set,
                    void *context, Error *error) {
    *spec = (Spec){0};
    char *copy = duplicate(text, error);
    bool ok = copy && read_in_place(spec, catalog, copy, set, context, error);
    free(copy);
    return ok;
}

static bool set_scalar(void *context, Spec *spec, const char *name, const char *value,
                       Error *error) {
    (void)context;
    return spec_set(spec, name, value, error);
}

bool spec_read(Spec *spec, const Catalog *catalog, const char *text, Error *error) {
    return spec_read_with(spec, catalog, text, set_scalar, NULL, error);
}

bool spec_parse(Spec *spec, const Catalog *catalog, const char *text, Error *error) {
    if (spec_read(spec, catalog, text, error) && spec_finish(spec, error))
        return true;
    spec_destroy(spec);
    return false;
}

static bool is_default(const Param *param, const ParamValue *value) {
    if (!value->given)
        return true;
    ParamValue usual = {0};
    Error unused;
    bool same = param->fallback && param_parse(param, param->fallback, &usual, &unused) &&
                usual.integer == value->integer && usual.real == value->real &&
                usual.columns == value->columns && usual.rows == value->rows &&
                (usual.text ? strcmp(usual.text, value->text) == 0 : !value->text);
    param_destroy(&usual);
    return same;
}

static bool needs_quotes(const char *text, ParamType type) {
    return *text &&
           ((type != PARAM_FORMULA && strchr(text, ',')) || *text == '"' ||
            isspace((unsigned char)*text) || isspace((unsigned char)text[strlen(text) - 1]));
}

static void print_quoted(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, "%c%s", *text, *text == '"' ? "\"" : "");
    fputc('"', out);
}

static int compare_constants(const void *a, const void *b, void *spec) {
    return strcmp(spec_param(spec, *(const int *)a).name, spec_param(spec, *(const int *)b).name);
}

char *spec_format(const Spec *spec, SpecForm form, Error *error) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out) {
        error_memory(error);
        return NULL;
    }
    fputs(spec->schema->name, out);
    char separator = ':';
    int order[MAX_PARAMS];
    for (int i = 0; i < MAX_PARAMS; i++)
        order[i] = i;
    if (!spec->schema->is_unloaded)
        qsort_r(order + spec->schema->param_count, (size_t)spec->constant_count, sizeof *order,
                compare_constants, (void *)spec);
    for (int i = 0; i < spec_param_count(spec); i++) {
        const Param entry = spec_param(spec, order[i]), *param = &entry;
        const ParamValue *value = &spec->values[order[i]];
        bool hides_default = param->never_shown || (form == SPEC_SHORT && !param->always_shown);
        if (!value->set || (hides_default && is_default(param, value)))
            continue;
        fprintf(out, "%c%s=", separator, param->name);
        separator = ',';
        if (value->text && needs_quotes(value->text, param->type))
            print_quoted(value->text, out);
        else
            fputs(param_text(param, value, (char[PARAM_VALUE_TEXT]){0}), out);
    }
    bool is_whole = !ferror(out);
    if (fclose(out) == 0 && is_whole && text)
        return text;
    free(text);
    error_memory(error);
    return NULL;
}
