#include "engine/base/spec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/text.h"

bool spec_begin(Spec *spec, const Catalog *catalog, const char *name, Error *error) {
    *spec = (Spec){.schema = catalog_find(catalog, name, error)};
    return spec->schema != NULL;
}

int spec_param_count(const Spec *spec) {
    return spec->schema->param_count + spec->constant_count;
}

Param spec_param(const Spec *spec, int index) {
    int constant = index - spec->schema->param_count;
    if (spec->schema->is_unloaded)
        return (Param){spec->constants[constant], PARAM_TEXT, .is_untyped = true};
    return constant < 0
               ? spec->schema->params[index]
               : (Param){spec->constants[constant],          PARAM_REAL, NULL, -1e300, 1e300,
                         .help = "a constant of the formula"};
}

int schema_find_formula(const Schema *schema) {
    int index = schema->param_count - 1;
    while (index >= 0 && schema->params[index].type != PARAM_FORMULA)
        index--;
    return index;
}

static bool refuse_parameter(const Schema *schema, const char *name, const char *remark,
                             Error *error) {
    const char *names[MAX_PARAMS];
    for (int i = 0; i < schema->param_count; i++)
        names[i] = schema->params[i].name;
    error_input(error, "unknown parameter \"%.200s\" of %s%s", name, schema->name, remark);
    error_suggest(error, name, names, (size_t)schema->param_count);
    return false;
}

int spec_index(const Spec *spec, const char *name) {
    for (int i = 0; i < spec_param_count(spec); i++)
        if (strcasecmp(name, spec_param(spec, i).name) == 0)
            return i;
    return -1;
}

int spec_find(const Spec *spec, const char *name, Error *error) {
    int index = spec_index(spec, name);
    if (index < 0)
        refuse_parameter(spec->schema, name, "", error);
    return index;
}

int spec_declare(Spec *spec, const char *name, Error *error) {
    size_t length = formula_name_length(name);
    bool is_open = spec->schema->is_unloaded || schema_find_formula(spec->schema) >= 0;
    if (spec_index(spec, name) >= 0 || !is_open || length == 0 || name[length] ||
        length >= FORMULA_NAME_TEXT)
        return spec_find(spec, name, error);
    if (spec->constant_count == MAX_CONSTANTS) {
        error_input(error, "found too many constants at %s; allowed: %d", name, MAX_CONSTANTS);
        return -1;
    }
    for (size_t i = 0; i < length; i++)
        spec->constants[spec->constant_count][i] = (char)tolower((unsigned char)name[i]);
    return spec->schema->param_count + spec->constant_count++;
}

// A constant that the formula does not use is most likely a misspelt parameter.
static bool check_constants(const Spec *spec, Error *error) {
    if (spec->constant_count == 0 || spec->schema->is_unloaded)
        return true;
    const char *text = spec->values[schema_find_formula(spec->schema)].text;
    if (!text)
        return refuse_parameter(spec->schema, spec->constants[0], "", error);
    Formula *formula = formula_parse(text, error);
    bool ok = formula != NULL;
    for (int i = 0; ok && i < spec->constant_count; i++)
        ok = formula_find(formula, spec->constants[i]) >= 0 ||
             refuse_parameter(spec->schema, spec->constants[i],
                              ", and its formula uses no such constant", error);
    free(formula);
    return ok;
}

bool spec_set(Spec *spec, const char *name, const char *value, Error *error) {
    int index = spec_declare(spec, name, error);
    if (index < 0)
        return false;
    Param param = spec_param(spec, index);
    if (spec->values[index].given)
        return error_input(error, "%s is given twice; keep one", param.name);
    if (param_parse(&param, value, &spec->values[index], error))
        return true;
    error_write_before(error, "%s", param.name);
    if (index >= spec->schema->param_count)
        check_constants(spec, error); // if the name is wrong, that is the better message
    return false;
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
    if (!check_constants(spec, error))
        return false;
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
        int formula = schema_find_formula(spec->schema);
        bool is_formula = formula >= 0 && strcasecmp(name, spec->schema->params[formula].name) == 0;
        if (!spec_set(spec, name, cut_value(&rest, is_formula), error))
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
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    FILE *out = text.out;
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
        if (!value->set || (form == SPEC_SHORT && !param->always_shown && is_default(param, value)))
            continue;
        fprintf(out, "%c%s=", separator, param->name);
        separator = ',';
        if (value->text && needs_quotes(value->text, param->type))
            print_quoted(value->text, out);
        else
            param_print(param, value, out);
    }
    return text_finish(&text, error);
}
