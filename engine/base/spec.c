#include "engine/base/spec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool spec_begin(Spec *spec, const Catalog *catalog, const char *name, Error *error) {
    *spec = (Spec){.schema = catalog_find(catalog, name, error)};
    return spec->schema != NULL;
}

int spec_param_count(const Spec *spec) {
    return spec->schema->param_count + spec->constant_count;
}

bool schema_shares(const Schema *schema, const char *name) {
    return schema->shared && strcasecmp(name, schema->shared->name) == 0;
}

Param spec_param(const Spec *spec, int index) {
    int constant = index - spec->schema->param_count;
    if (spec->schema->is_unloaded)
        return (Param){spec->constants[constant], PARAM_TEXT, .is_untyped = true};
    if (constant >= 0 && schema_shares(spec->schema, spec->constants[constant]) &&
        schema_find_formula(spec->schema) < 0)
        return *spec->schema->shared;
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
    int count = 0;
    for (const Param *param; (param = schema_listed_param(schema, count));)
        names[count++] = param->name;
    error_input(error, "unknown parameter \"%.200s\" of %s%s", name, schema->name, remark);
    error_suggest(error, name, names, (size_t)count);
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
    bool is_open = spec->schema->is_unloaded || schema_find_formula(spec->schema) >= 0 ||
                   schema_shares(spec->schema, name);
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

static bool formula_names(const Spec *spec, const char *name) {
    int index = schema_find_formula(spec->schema);
    const char *text = index < 0 ? NULL : spec->values[index].text;
    Formula *formula = text ? formula_parse(text, &(Error){0}) : NULL;
    bool is_named = formula && formula_find(formula, name) >= 0;
    free(formula);
    return is_named;
}

double spec_shared_value(const Spec *spec) {
    const Param *shared = spec->schema->shared;
    int index = shared ? spec_index(spec, shared->name) : -1;
    return index < 0 || formula_names(spec, shared->name) ? 0 : spec->values[index].real;
}

// A constant that the formula does not use is most likely a misspelt parameter.
static bool check_constants(const Spec *spec, Error *error) {
    const Schema *schema = spec->schema;
    int formula = schema_find_formula(schema);
    for (int i = 0; formula >= 0 && i < spec->constant_count; i++) {
        const char *name = spec->constants[i];
        if (!schema_shares(schema, name) && !formula_names(spec, name))
            return refuse_parameter(
                schema, name,
                spec->values[formula].text ? ", and its formula uses no such constant" : "", error);
    }
    char text[PARAM_VALUE_TEXT];
    ParamValue shared = {.real = spec_shared_value(spec)};
    return shared.real == 0 ||
           param_parse(schema->shared, param_text(schema->shared, &shared, text), &shared, error) ||
           error_at(error, "%s", schema->shared->name);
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

void spec_destroy(Spec *spec) {
    for (int i = 0; i < MAX_PARAMS; i++)
        param_destroy(&spec->values[i]);
}
