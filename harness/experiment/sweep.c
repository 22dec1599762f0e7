#include "harness/experiment/sweep.h"

#include <stdlib.h>

#include "engine/base/text.h"

// The lists of an object, in the order written.
typedef struct {
    const cJSON *lists[MAX_PARAMS];
    int params[MAX_PARAMS];
    int count;
} Lists;

// A list of plain words is one value of a parameter that takes words.
static bool is_sweep(const cJSON *node, const Param *param) {
    return cJSON_IsArray(node) && param->type < PARAM_COMMAND;
}

static bool read_value(const Reader *reader, const cJSON *node, const Param *param,
                       ParamValue *value) {
    char *text = config_tree_param_text(node, param, reader->error);
    bool ok = text && param_parse(param, text, value, reader->error);
    free(text);
    if (!ok && cJSON_IsArray(node) && param->type >= PARAM_COMMAND)
        error_append(reader->error, "; %s is never swept", param->name);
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

// Sets all that is not swept, and finds the lists.
static bool read_common(const Reader *reader, const cJSON *node, const Catalog *catalog, Spec *spec,
                        Lists *lists) {
    *spec = (Spec){0};
    lists->count = 0;
    if (cJSON_IsString(node))
        return spec_read(spec, catalog, node->valuestring, reader->error) ||
               reader_blame(reader, node);
    if (!cJSON_IsObject(node))
        return reader_found(reader, node, "\"NAME:PARAMETER=VALUE,...\" or {\"name\": ...}");
    const cJSON *name = cJSON_GetObjectItem(node, "name");
    if (!name)
        return reader_refuse(reader, node, "the key \"name\" is missing: which %s is this?",
                             catalog->noun);
    if (!begin_object(reader, name, catalog, spec))
        return false;
    for (const cJSON *member = node->child; member; member = member->next) {
        if (cJSON_GetObjectItem(node, member->string) != member)
            return reader_refuse(reader, member, "duplicate key \"%s\"; keep one", member->string);
        if (member == name)
            continue;
        int index = spec_find(spec, member->string, reader->error);
        if (index < 0)
            return reader_blame(reader, member);
        const Param *param = &spec->schema->params[index];
        if (is_sweep(member, param)) {
            lists->lists[lists->count] = member;
            lists->params[lists->count++] = index;
        } else if (!read_value(reader, member, param, &spec->values[index]))
            return false;
    }
    return true;
}

// A value in its one spelling.
static char *spell(const Param *param, const ParamValue *value, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    param_print(param, value, text.out);
    return text_finish(&text, error);
}

static bool check_distinct(const Reader *reader, const cJSON *list, const Param *param) {
    char **seen = allocate((size_t)cJSON_GetArraySize(list), sizeof *seen, reader->error);
    bool ok = seen != NULL;
    int count = 0;
    for (const cJSON *item = list->child; ok && item; item = item->next, count++) {
        ParamValue value = {0};
        if (read_value(reader, item, param, &value))
            seen[count] = spell(param, &value, reader->error);
        param_destroy(&value);
        ok = seen[count] != NULL;
        for (int i = 0; ok && i < count; i++)
            if (strcmp(seen[i], seen[count]) == 0)
                ok = reader_refuse(reader, item, "%.200s is in the list twice; keep one", seen[i]);
    }
    while (count > 0)
        free(seen[--count]);
    free(seen);
    return ok;
}

bool sweep_count(const Reader *reader, const cJSON *node, const Catalog *catalog, int most,
                 int *count) {
    Spec spec;
    Lists lists;
    bool ok = read_common(reader, node, catalog, &spec, &lists);
    *count = 1;
    for (int i = 0; ok && i < lists.count; i++) {
        const cJSON *list = lists.lists[i];
        int size = cJSON_GetArraySize(list);
        if (size == 0)
            ok = reader_found(reader, list, "a value, or a list of values to sweep");
        else if (size > most / *count)
            ok = reader_refuse(reader, list, "the sweep has too many combinations; allowed: %d",
                               most);
        else {
            *count *= size;
            ok = check_distinct(reader, list, &spec.schema->params[lists.params[i]]);
        }
    }
    spec_destroy(&spec);
    return ok;
}

bool sweep_choose(const Reader *reader, const cJSON *node, const Catalog *catalog,
                  const char *owner, int index, Choice *choice) {
    Lists lists;
    Spec *spec = &choice->spec;
    choice->point = (SweepPoint){0};
    if (!read_common(reader, node, catalog, spec, &lists))
        return false;
    if (lists.count == 0)
        return true;
    if (!owner && catalog == &game_catalog)
        owner = spec->schema->name;
    char *name = owner ? reader_copy(reader, owner)
                       : reader_keep(reader, spec_format(spec, SPEC_FULL, reader->error));
    Swept *values = reader_allocate(reader, (size_t)lists.count, sizeof *values);
    if (!name || !values)
        return false;
    choice->point = (SweepPoint){values, lists.count};
    for (int i = lists.count - 1; i >= 0; i--) {
        const Param *param = &spec->schema->params[lists.params[i]];
        ParamValue *value = &spec->values[lists.params[i]];
        int size = cJSON_GetArraySize(lists.lists[i]);
        if (!read_value(reader, cJSON_GetArrayItem(lists.lists[i], index % size), param, value))
            return false;
        index /= size;
        values[i] = (Swept){NOBODY, name, reader_copy(reader, param->name),
                            reader_keep(reader, spell(param, value, reader->error))};
        if (!values[i].parameter || !values[i].value)
            return false;
    }
    return true;
}
