#include "harness/config/sweep_reader.h"

#include <stdlib.h>

#include "engine/base/text.h"

static bool read_value(const Reader *reader, const cJSON *node, const Param *param,
                       ParamValue *value) {
    char *text = config_tree_param_text(node, param, reader->error);
    bool ok = text && param_parse(param, text, value, reader->error);
    free(text);
    if (!ok && cJSON_IsArray(node) && !param_can_sweep(param))
        error_append(reader->error, "; %s is never swept%s", param->name,
                     param->type == PARAM_PAIRS ? " whole: write {\"NAME\": [VALUE, ...]}" : "");
    return ok || reader_blame(reader, node);
}

static bool begin_object(const Reader *reader, const cJSON *name, const Catalog *catalog,
                         Spec *spec) {
    if (!cJSON_IsString(name))
        return reader_found(reader, name, "one name, in quotes");
    if (spec_begin(spec, catalog, name->valuestring, reader->error))
        return true;
    if (strchr(name->valuestring, ':'))
        error_append(reader->error, "; in an object, each parameter is a key of its own");
    return reader_blame(reader, name);
}

// A value in its one spelling.
static char *spell(const Reader *reader, const cJSON *node, const Param *param) {
    if (param->type == PARAM_PAIRS)
        return config_tree_word(node) || reader_found(reader, node, "text, a number, true or false")
                   ? reader_copy(reader, config_tree_word(node))
                   : NULL;
    ParamValue value = {0};
    Text text;
    char *spelt = NULL;
    if (read_value(reader, node, param, &value) && text_begin(&text, reader->error)) {
        param_print(param, &value, text.out);
        spelt = reader_keep(reader, text_finish(&text, reader->error));
    }
    param_destroy(&value);
    return spelt;
}

static bool read_axis(const Reader *reader, const cJSON *list, const Param *param, Sweep *sweep) {
    int count = cJSON_GetArraySize(list), done = 0;
    if (count == 0)
        return reader_found(reader, list, "a value, or a list of values to sweep");
    const char **values = reader_allocate(reader, (size_t)count, sizeof *values);
    Axis axis = {{reader_copy(reader, param->name)}, values, count};
    if (param->type == PARAM_PAIRS)
        axis.setting.option = reader_copy(reader, list->string);
    if (!values || !axis.setting.parameter || (param->type == PARAM_PAIRS && !axis.setting.option))
        return false;
    if (!sweep_add(sweep, axis, reader->error))
        return reader_blame(reader, list);
    for (const cJSON *item = list->child; item; item = item->next, done++) {
        values[done] = spell(reader, item, param);
        if (!values[done])
            return false;
        for (int i = 0; i < done; i++)
            if (strcmp(values[i], values[done]) == 0)
                return reader_refuse(reader, item, "%.200s is in the list twice; keep one",
                                     values[i]);
    }
    return true;
}

// Sets all that is not swept, and adds an axis for the rest.
static bool read_object(const Reader *reader, const cJSON *node, Spec *spec, Sweep *sweep) {
    if (!cJSON_IsObject(node))
        return reader_found(reader, node, "\"NAME:PARAMETER=VALUE,...\" or {\"name\": ...}");
    const cJSON *name = cJSON_GetObjectItem(node, "name");
    if (!name)
        return reader_refuse(reader, node, "the key \"name\" is missing: which %s is this?",
                             sweep->catalog->noun);
    if (!begin_object(reader, name, sweep->catalog, spec))
        return false;
    int formula = schema_find_formula(spec->schema);
    bool has_formula = formula >= 0 && cJSON_HasObjectItem(node, spec_param(spec, formula).name);
    for (const cJSON *member = node->child; member; member = member->next) {
        if (cJSON_GetObjectItem(node, member->string) != member)
            return reader_refuse(reader, member, "duplicate key \"%s\"; keep one", member->string);
        if (member == name)
            continue;
        int index = has_formula || spec->schema->is_unloaded
                        ? spec_declare(spec, member->string, reader->error)
                        : spec_find(spec, member->string, reader->error);
        if (index < 0)
            return reader_blame(reader, member);
        Param param = spec_param(spec, index);
        bool is_swept = cJSON_IsArray(member) && param_can_sweep(&param);
        if (is_swept ? !read_axis(reader, member, &param, sweep)
                     : !read_value(reader, member, &param, &spec->values[index]))
            return false;
        for (const cJSON *option = member->child; param.type == PARAM_PAIRS && option;
             option = option->next)
            if (option->string && cJSON_IsArray(option) &&
                !read_axis(reader, option, &param, sweep))
                return false;
    }
    sweep->common = reader_keep(reader, spec_format(spec, SPEC_FULL, reader->error));
    return sweep->common != NULL;
}

bool sweep_read(const Reader *reader, const cJSON *node, const Catalog *catalog, Sweep *sweep) {
    *sweep = (Sweep){.catalog = catalog, .common = node->valuestring, .count = 1};
    Spec spec = {0};
    bool ok = cJSON_IsString(node)
                  ? sweep_spec(sweep, 0, &spec, reader->error) || reader_blame(reader, node)
                  : read_object(reader, node, &spec, sweep);
    spec_destroy(&spec);
    return ok;
}

// An option goes by its own name, unless another axis has that too.
static const char *name_axis(const Reader *reader, const Sweep *sweep, int axis) {
    Setting own = sweep->axes[axis].setting;
    for (int i = 0; own.option && i < sweep->axis_count; i++) {
        Setting other = sweep->axes[i].setting;
        if (i != axis && strcmp(own.option, other.option ? other.option : other.parameter) == 0)
            return reader_keep(reader,
                               text_printf(reader->error, "%s.%s", own.parameter, own.option));
    }
    return own.option ? own.option : own.parameter;
}

bool sweep_choose(const Reader *reader, const cJSON *node, const Sweep *sweep, int combination,
                  Choice *choice) {
    choice->point = (SweepPoint){0};
    if (!sweep_spec(sweep, combination, &choice->spec, reader->error))
        return reader_blame(reader, node);
    if (sweep->axis_count == 0)
        return true;
    bool is_game = sweep->catalog == &reader->plan->plugins->match_games;
    char *owner = reader_copy(reader, is_game        ? choice->spec.schema->name
                                      : node->string ? node->string
                                                     : sweep->common);
    Swept *values = reader_allocate(reader, (size_t)sweep->axis_count, sizeof *values);
    if (!owner || !values)
        return false;
    for (int i = 0; i < sweep->axis_count; i++) {
        values[i] = (Swept){owner, name_axis(reader, sweep, i), sweep_value(sweep, i, combination)};
        if (!values[i].parameter)
            return false;
    }
    choice->point = (SweepPoint){values, sweep->axis_count};
    return true;
}
