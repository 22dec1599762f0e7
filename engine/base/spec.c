#include "engine/base/spec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/text.h"

enum { MOST_SCHEMAS = 64 };

bool spec_begin(Spec *spec, const Catalog *catalog, const char *name, Error *error) {
    *spec = (Spec){0};
    const char *names[MOST_SCHEMAS];
    int count = 0;
    for (; count < MOST_SCHEMAS && catalog->at(count); count++) {
        names[count] = catalog->at(count)->name;
        if (strcasecmp(name, names[count]) == 0) {
            spec->schema = catalog->at(count);
            return true;
        }
    }
    error_input(error, "unknown %s \"%.200s\"", catalog->noun, name);
    error_suggest(error, name, names, (size_t)count);
    return false;
}

int spec_find(const Spec *spec, const char *name, Error *error) {
    const char *names[MAX_PARAMS];
    for (int i = 0; i < spec->schema->param_count; i++) {
        names[i] = spec->schema->params[i].name;
        if (strcasecmp(name, names[i]) == 0)
            return i;
    }
    error_input(error, "unknown parameter \"%.200s\" of %s", name, spec->schema->name);
    error_suggest(error, name, names, (size_t)spec->schema->param_count);
    return -1;
}

bool spec_set(Spec *spec, const char *name, const char *value, Error *error) {
    int index = spec_find(spec, name, error);
    if (index < 0)
        return false;
    const Param *param = &spec->schema->params[index];
    if (spec->values[index].given)
        return error_input(error, "%s is given twice; keep one", param->name);
    return param_parse(param, value, &spec->values[index], error) ||
           error_at(error, "%s", param->name);
}

bool spec_default(Spec *spec, int index, const char *value, Error *error) {
    if (spec->values[index].set)
        return true;
    if (!param_parse(&spec->schema->params[index], value, &spec->values[index], error))
        return false;
    spec->values[index].given = false;
    return true;
}

bool spec_finish(Spec *spec, Error *error) {
    const Schema *schema = spec->schema;
    for (int i = 0; i < schema->param_count; i++) {
        const Param *param = &schema->params[i];
        if (param->required && !spec->values[i].set)
            return error_input(error, "%s needs the parameter %s: %s", schema->name, param->name,
                               param->help);
        if (param->fallback && !spec_default(spec, i, param->fallback, error))
            return false;
    }
    return !schema->complete || schema->complete(spec, error);
}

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

// Cuts the next value out of *rest, which becomes NULL after the last.
static char *cut_value(char **rest) {
    char *value = *rest + strspn(*rest, " \t");
    char *end = closing_quote(value);
    if (!end)
        return trim(strsep(rest, ","));
    *rest = end;
    strsep(rest, ",");
    char *write = value;
    for (const char *read = value + 1; read < end; read += 1 + (*read == '"'))
        *write++ = *read;
    *write = '\0';
    return value;
}

static bool read_in_place(Spec *spec, const Catalog *catalog, char *rest, Error *error) {
    if (!spec_begin(spec, catalog, trim(strsep(&rest, ":")), error))
        return false;
    while (rest && *trim(rest)) {
        if (rest[strcspn(rest, "=,")] != '=')
            return error_input(error,
                               "found \"%.200s\" after %s; write NAME=VALUE, and put a "
                               "value that holds a comma in double quotes",
                               strsep(&rest, ","), spec->schema->name);
        const char *name = trim(strsep(&rest, "="));
        if (!spec_set(spec, name, cut_value(&rest), error))
            return false;
    }
    return true;
}

bool spec_read(Spec *spec, const Catalog *catalog, const char *text, Error *error) {
    *spec = (Spec){0};
    char *copy = duplicate(text, error);
    bool ok = copy && read_in_place(spec, catalog, copy, error);
    free(copy);
    return ok;
}

bool spec_parse(Spec *spec, const Catalog *catalog, const char *text, Error *error) {
    if (spec_read(spec, catalog, text, error) && spec_finish(spec, error))
        return true;
    spec_destroy(spec);
    return false;
}

void spec_destroy(Spec *spec) {
    for (int i = 0; i < MAX_PARAMS; i++)
        param_destroy(&spec->values[i]);
}

static bool is_default(const Param *param, const ParamValue *value) {
    if (!value->given)
        return true;
    ParamValue usual = {0};
    Error unused;
    bool same = param->fallback && param_parse(param, param->fallback, &usual, &unused) &&
                usual.integer == value->integer && usual.real == value->real &&
                usual.columns == value->columns && usual.rows == value->rows &&
                (!usual.text || strcmp(usual.text, value->text) == 0);
    param_destroy(&usual);
    return same;
}

static bool needs_quotes(const char *text) {
    return *text && (strchr(text, ',') || *text == '"' || isspace((unsigned char)*text) ||
                     isspace((unsigned char)text[strlen(text) - 1]));
}

static void print_quoted(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, "%c%s", *text, *text == '"' ? "\"" : "");
    fputc('"', out);
}

char *spec_format(const Spec *spec, SpecForm form, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    FILE *out = text.out;
    fputs(spec->schema->name, out);
    char separator = ':';
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        const ParamValue *value = &spec->values[i];
        if (!value->set || (form == SPEC_SHORT && !param->always_shown && is_default(param, value)))
            continue;
        fprintf(out, "%c%s=", separator, param->name);
        separator = ',';
        if (value->text && needs_quotes(value->text))
            print_quoted(value->text, out);
        else
            param_print(param, value, out);
    }
    return text_finish(&text, error);
}
