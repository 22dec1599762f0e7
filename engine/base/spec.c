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

void spec_destroy(Spec *spec) {
    for (int i = 0; i < MAX_PARAMS; i++)
        param_destroy(&spec->values[i]);
}
