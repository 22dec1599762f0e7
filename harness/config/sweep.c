#include "harness/config/sweep.h"

#include <math.h>

#include "harness/support/words.h"
#include "strategies/strategy.h"

#define LARGEST_END 1e15 // whole numbers stay exact, and print as digits

bool range_is_switch(const char *text) {
    return strcasecmp(text, "true..false") == 0 || strcasecmp(text, "false..true") == 0;
}

bool range_is_meant(const char *text) {
    return range_is_switch(text) ||
           (strstr(text, "..") && !text[strspn(text, "0123456789+-.eE ")] &&
            strpbrk(text, "0123456789"));
}

static bool read_end(const char *text, double *number) {
    ParamValue value = {0};
    bool ok = param_parse(&(Param){"end", PARAM_REAL, NULL, -LARGEST_END, LARGEST_END}, text,
                          &value, &(Error){0});
    *number = value.real;
    return ok;
}

bool range_parse(const char *text, TunedRange *range, Error *error) {
    range->is_switch = range_is_switch(text);
    g_auto(GStrv) ends = g_strsplit(range->is_switch ? "0..1" : text, "..", 2);
    if (!read_end(ends[0], &range->low) || *ends[1] == '.' || !read_end(ends[1], &range->high))
        return error_input(error, "%s: found \"%.99s\"; allowed: LOW..HIGH, with numbers up to %g",
                           range->name, text, LARGEST_END);
    range->whole = !strpbrk(ends[0], ".eE") && !strpbrk(ends[1], ".eE");
    if (range->low > range->high)
        return error_input(error, "%s: the range %s is reversed; write the lower end first",
                           range->name, text);
    return range->high - range->low > 1e-9 * fmax(fabs(range->high), 1e-3) ||
           error_input(error, "%s: the range %s is empty; widen it, or give one value", range->name,
                       text);
}

// Both ends must be within the parameter's limits.
static bool set_range(Spec *spec, int index, const char *text, Error *error) {
    Param param = spec_param(spec, index);
    ParamValue *value = &spec->values[index];
    TunedRange range = {.name = param.name};
    if (!range_parse(text, &range, error))
        return false;
    if (value->text && range_is_meant(value->text))
        return error_input(error, "%s has two ranges; keep one", param.name);
    if (param.type > PARAM_BOOLEAN && !param.is_untyped)
        return error_input(error, "%s is no number, so it cannot be tuned; %s", param.name,
                           param.type == PARAM_COMMAND ? "write {LOW..HIGH} among its arguments"
                                                       : "give it one value");
    if (!param.is_untyped && range.is_switch != (param.type == PARAM_BOOLEAN))
        return error_input(error, "%s: found %s; allowed: %s", param.name, text,
                           range.is_switch ? "LOW..HIGH" : "true..false");
    if (!spec_set(spec, param.name, range_spell(&range, range.low).text, error))
        return false;
    if (!param_parse(&param, range_spell(&range, range.high).text, value, error))
        return error_at(error, "%s", param.name);
    g_free(value->text);
    value->text = g_strdup(text);
    return true;
}

// The list to fill with `count` values; or NULL.
static GPtrArray *add_axis(Sweep *sweep, int parameter, const char *option, int count,
                           Error *error) {
    if (sweep->has_ranges)
        error_input(error, "a tuning sweeps nothing; write a range, as in \"0..4\"");
    else if (sweep->axis_count == MAX_AXES)
        error_input(error, "the sweep has too many lists; allowed: %d", MAX_AXES);
    else if (count > MAX_COMBINATIONS / sweep->count)
        error_input(error, "the sweep has too many combinations; allowed: %d", MAX_COMBINATIONS);
    else {
        GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
        sweep->axes[sweep->axis_count++] = (Axis){parameter, option, values};
        sweep->count *= count;
        return values;
    }
    return NULL;
}

// A value in its one spelling, for g_free. This uses the value up.
static char *spell(const Param *param, ParamValue *value) {
    char *text = g_strdup(param_text(param, value, (char[PARAM_VALUE_TEXT]){0}));
    param_destroy(value);
    return text;
}

bool sweep_add_list(Sweep *sweep, int parameter, char *const *values, Error *error) {
    Param param = spec_param(&sweep->common, parameter);
    ParamValue *value = &sweep->common.values[parameter];
    GPtrArray *list = add_axis(sweep, parameter, NULL, (int)g_strv_length((char **)values), error);
    for (; list && *values; values++) {
        if (!param_parse(&param, *values, value, error))
            return error_at(error, "with %s=%.200s", param.name, *values);
        g_ptr_array_add(list, spell(&param, value));
    }
    value->given = true; // so that it is not given again
    return list != NULL;
}

static bool read_setting(void *context, Spec *spec, const char *name, const char *text,
                         Error *error) {
    Sweep *sweep = context;
    int index = spec_declare(spec, name, error);
    if (index < 0)
        return false;
    if (sweep->has_ranges && range_is_meant(text))
        return set_range(spec, index, text, error);
    if (!sweep->has_slashes || !strchr(text, '/') || spec->values[index].given)
        return spec_set(spec, name, text, error);
    g_auto(GStrv) values = g_strsplit(text, "/", 0);
    for (int i = 0; values[i]; i++)
        g_strstrip(values[i]);
    return sweep_add_list(sweep, index, values, error);
}

bool sweep_read_text(Sweep *sweep, const Catalog *catalog, const char *text, Error *error) {
    sweep->count = 1;
    return spec_read_with(&sweep->common, catalog, text, read_setting, sweep, error);
}

static bool read_list(const Reader *reader, const cJSON *list, int parameter, Sweep *sweep) {
    Param param = spec_param(&sweep->common, parameter);
    const char *option = param.type == PARAM_PAIRS ? list->string : NULL;
    if (!list->child)
        return reader_found(reader, list, "a value, or a list of values to sweep");
    GPtrArray *values = add_axis(sweep, parameter, option, cJSON_GetArraySize(list), reader->error);
    for (const cJSON *item = list->child; values && item; item = item->next) {
        ParamValue value = {0};
        if (option && !tree_word(item))
            return reader_found(reader, item, "text, a number, true or false");
        if (!option && !tree_read_param(item, &param, &value, reader->error))
            return reader_blame(reader, item);
        char *text = option ? g_strdup(tree_word(item)) : spell(&param, &value);
        bool is_repeated = g_ptr_array_find_with_equal_func(values, text, g_str_equal, NULL);
        g_ptr_array_add(values, text);
        if (is_repeated)
            return reader_refuse(reader, item, "%.200s is in the list twice; keep one", text);
    }
    return values || reader_blame(reader, list);
}

static bool read_member(const Reader *reader, const cJSON *member, int index, Sweep *sweep) {
    Param param = spec_param(&sweep->common, index);
    g_autofree char *word = tree_plain_word(member);
    if (word && sweep->has_ranges) // a range is in quotes, so any value beside it may be
        return read_setting(sweep, &sweep->common, param.name, word, reader->error) ||
               reader_blame(reader, member);
    if (cJSON_IsArray(member) && param_can_sweep(&param))
        return read_list(reader, member, index, sweep);
    if (!tree_read_param(member, &param, &sweep->common.values[index], reader->error)) {
        if (cJSON_IsArray(member))
            error_append(reader->error, "; %s is never swept%s", param.name,
                         param.type == PARAM_PAIRS ? " whole: write {\"NAME\": [VALUE, ...]}" : "");
        return reader_blame(reader, member);
    }
    for (const cJSON *option = member->child; option; option = option->next)
        if (option->string && cJSON_IsArray(option) && !read_list(reader, option, index, sweep))
            return false;
    return true;
}

bool sweep_read(const Reader *reader, const cJSON *node, const Catalog *catalog, Sweep *sweep) {
    const char *text = sweep->has_label ? cJSON_GetStringValue(node) : NULL;
    ptrdiff_t label_end = text ? player_unlabelled(text) - text : 0;
    if (label_end)
        sweep->label = reader_keep(reader, g_strstrip(g_utf8_make_valid(text, label_end - 1)));
    node = sweep->filled = variables_fill(reader->variables, node, &sweep->used);
    // A variable in the label may bring an = of its own.
    g_autofree char *unlabelled =
        label_end ? variables_fill_text(reader->variables, text + label_end, &sweep->used) : NULL;
    if (cJSON_IsString(node))
        return sweep_read_text(sweep, catalog, unlabelled ? unlabelled : node->valuestring,
                               reader->error) ||
               reader_blame(reader, node);
    if (!cJSON_IsObject(node))
        return reader_found(reader, node, "\"NAME:PARAMETER=VALUE,...\" or {\"name\": ...}");
    const cJSON *name = cJSON_GetObjectItem(node, "name");
    if (!name)
        return reader_refuse(reader, node, "the key \"name\" is missing: which %s is this?",
                             catalog->noun);
    if (!cJSON_IsString(name))
        return reader_found(reader, name, "one name, in quotes");
    Spec *spec = &sweep->common;
    if (!spec_begin(spec, catalog, name->valuestring, reader->error)) {
        if (strchr(name->valuestring, ':'))
            error_append(reader->error, "; in an object, each parameter is a key of its own");
        return reader_blame(reader, name);
    }
    sweep->count = 1;
    int formula = schema_find_formula(spec->schema);
    bool is_open = spec->schema->is_unloaded ||
                   (formula >= 0 && cJSON_HasObjectItem(node, spec_param(spec, formula).name));
    for (const cJSON *member = node->child; member; member = member->next) {
        if (cJSON_GetObjectItem(node, member->string) != member)
            return reader_refuse(reader, member, "duplicate key \"%s\"; keep one", member->string);
        if (member == name)
            continue;
        int index = is_open || schema_shares(spec->schema, member->string)
                        ? spec_declare(spec, member->string, reader->error)
                        : spec_find(spec, member->string, reader->error);
        if (!(index < 0 ? reader_blame(reader, member) : read_member(reader, member, index, sweep)))
            return false;
    }
    return true;
}

void sweep_clear(Sweep *sweep) {
    spec_destroy(&sweep->common);
    cJSON_Delete(sweep->filled);
    for (int i = 0; i < sweep->axis_count; i++)
        g_ptr_array_unref(sweep->axes[i].values);
}

const char *sweep_value(const Sweep *sweep, int axis, int combination) {
    for (int later = axis + 1; later < sweep->axis_count; later++)
        combination /= (int)sweep->axes[later].values->len;
    return sweep->axes[axis].values->pdata[(guint)combination % sweep->axes[axis].values->len];
}

// An option keeps its place among the others.
static void set_option(ParamValue *options, const char *name, const char *value) {
    g_autofree char **words = words_split(options->text, &(Error){0});
    g_autofree char *pair = g_strconcat(name, "=", value, NULL);
    GString *text = g_string_new(NULL);
    for (int i = 0; words[i]; i++)
        words_append(
            text,
            (char *[]){strncmp(words[i], pair, strlen(name) + 1) == 0 ? pair : words[i], NULL});
    g_free(options->text);
    options->text = g_string_free(text, false);
}

Spec sweep_spec(const Sweep *sweep, int combination) {
    Spec spec = sweep->common;
    for (int i = 0; i < MAX_PARAMS; i++)
        spec.values[i].text = g_strdup(spec.values[i].text);
    for (int i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axes[i];
        Param param = spec_param(&spec, axis->parameter);
        const char *value = sweep_value(sweep, i, combination);
        if (axis->option)
            set_option(&spec.values[axis->parameter], axis->option, value);
        else // it was checked as it was read
            param_parse(&param, value, &spec.values[axis->parameter], &(Error){0});
    }
    return spec;
}

static const char *axis_name(const Sweep *sweep, const Axis *axis) {
    return axis->option ? axis->option : spec_param(&sweep->common, axis->parameter).name;
}

const Swept *sweep_point(const Reader *reader, const Sweep *sweep, int combination,
                         const char *owner) {
    Plan *plan = reader->plan;
    const Variables *variables = reader->variables;
    if (!sweep->axis_count && !sweep->used)
        return NULL;
    Swept *point = plan_keep(plan, g_new0(Swept, sweep->axis_count + variables->count + 1));
    for (int i = 0, next = sweep->axis_count; i < variables->count; i++)
        if (sweep->used >> i & 1)
            point[next++] =
                (Swept){plan_copy(plan, owner), plan_copy(plan, variables->lists[i]->string),
                        plan_keep(plan, tree_plain_word(variables->values[i]))};
    for (int i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axes[i];
        const char *name = axis_name(sweep, axis);
        bool is_shared = false; // an option goes by its own name, unless another axis has that too
        for (int other = 0; axis->option && other < sweep->axis_count; other++)
            is_shared |= other != i && strcmp(name, axis_name(sweep, &sweep->axes[other])) == 0;
        const char *parameter = spec_param(&sweep->common, axis->parameter).name;
        point[i] = (Swept){
            plan_copy(plan, owner),
            plan_keep(plan, is_shared ? g_strconcat(parameter, ".", name, NULL) : g_strdup(name)),
            plan_copy(plan, sweep_value(sweep, i, combination))};
    }
    return point;
}
