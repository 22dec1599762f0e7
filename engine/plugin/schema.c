#include "engine/plugin/schema.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 31 };

bool plugin_check_name(const char *what, const char *name, const char *also, Error *error) {
    if (!name)
        return error_input(error, "%s has no name; set `name`", what);
    bool ok = isalpha((unsigned char)*name) && strlen(name) <= LONGEST_NAME;
    for (const char *at = name; ok && *at; at++)
        ok = isalnum((unsigned char)*at) || *at == '_' || strchr(also, *at);
    return ok || error_input(error,
                             "%s is named \"%.200s\"; allowed: up to %d letters, digits and _%s, "
                             "with a letter first",
                             what, name, LONGEST_NAME, also);
}

static bool convert(const WinrateParam *given, Param *param, Error *error) {
    static const ParamType types[] = {[WINRATE_WHOLE] = PARAM_INTEGER,
                                      [WINRATE_REAL] = PARAM_REAL,
                                      [WINRATE_CHOICE] = PARAM_CHOICE,
                                      [WINRATE_TEXT] = PARAM_TEXT,
                                      [WINRATE_FILE] = PARAM_FILE};
    if ((unsigned)given->type >= COUNT_OF(types))
        return error_input(error, "its type is %d; allowed: a WinrateType", (int)given->type);
    if (given->type == WINRATE_CHOICE && !(given->choices && given->choices[0]))
        return error_input(error, "it is a choice, so it needs `choices`");
    if (!(given->min <= given->max))
        return error_input(error, "min is %g and max is %g; swap them", given->min, given->max);
    *param = (Param){given->name,
                     types[given->type],
                     given->initial,
                     given->min,
                     given->max,
                     .choices = given->choices,
                     .required = !given->initial,
                     .help = given->help ? given->help : ""};
    ParamValue value = {0};
    bool ok = !given->initial || param_parse(param, given->initial, &value, error) ||
              error_at(error, "its default");
    param_destroy(&value);
    return ok;
}

bool plugin_add_params(Schema *schema, Param *room, const WinrateParam params[WINRATE_MAX_PARAMS],
                       Error *error) {
    schema->params = room;
    for (int i = 0; i < WINRATE_MAX_PARAMS && params[i].name; i++) {
        const char *name = params[i].name;
        if (!plugin_check_name("a parameter", name, "", error))
            return false;
        bool taken = strcasecmp(name, "name") == 0; // a config's key for the schema itself
        for (int k = 0; k < schema->param_count; k++)
            taken |= strcasecmp(name, room[k].name) == 0;
        if (taken)
            return error_input(error, "the parameter name \"%s\" is taken; choose another", name);
        if (!convert(&params[i], &room[schema->param_count++], error))
            return error_at(error, "parameter %s", name);
    }
    return true;
}

void plugin_get_values(const Spec *spec, int first, WinrateValue values[WINRATE_MAX_PARAMS]) {
    for (int i = first; i < spec->schema->param_count; i++) {
        const ParamValue *value = &spec->values[i];
        bool is_real = spec->schema->params[i].type == PARAM_REAL;
        values[i - first] =
            (WinrateValue){is_real ? value->real : (double)value->integer, value->text};
    }
}
