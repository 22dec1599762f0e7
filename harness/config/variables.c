#include "harness/config/variables.h"

static bool check_values(const Reader *reader, const cJSON *list) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!cJSON_IsArray(list) || !list->child)
        return reader_found(reader, list, "a list of values, such as [256, 2048]");
    for (const cJSON *item = list->child; item; item = item->next)
        if (!tree_word(item))
            return reader_found(reader, item, "text, a number, true or false");
        else if (!g_hash_table_add(seen, tree_plain_word(item)))
            return reader_refuse(reader, item, "%.200s is in the list twice; keep one",
                                 tree_word(item));
    return true;
}

bool variables_read(const Reader *reader, const cJSON *node) {
    Variables *self = reader->variables;
    if (node && !cJSON_IsObject(node))
        return reader_found(reader, node, "{\"NAME\": [VALUE, ...], ...}");
    for (const cJSON *list = node ? node->child : NULL; list; list = list->next) {
        if (!g_regex_match_simple("^[A-Za-z_]\\w*$", list->string, 0, 0))
            return reader_refuse(reader, list, "a name is a letter, then letters, digits and _");
        if (cJSON_GetObjectItemCaseSensitive(node, list->string) != list)
            return reader_refuse(reader, list, "duplicate key \"%.200s\"; keep one", list->string);
        if (!check_values(reader, list))
            return false;
        if (self->count == MAX_VARIABLES ||
            cJSON_GetArraySize(list) > MAX_COMBINATIONS / self->combinations)
            return reader_refuse(reader, list, "too many; allowed: %d variables, %d combinations",
                                 MAX_VARIABLES, MAX_COMBINATIONS);
        self->combinations *= cJSON_GetArraySize(list);
        self->lists[self->count] = list;
        self->values[self->count++] = list->child;
    }
    return true;
}

void variables_advance(Variables *variables) {
    for (int i = variables->count - 1;
         i >= 0 && !(variables->values[i] = variables->values[i]->next); i--)
        variables->values[i] = variables->lists[i]->child;
}

bool variables_check_used(const Reader *reader) {
    const Variables *self = reader->variables;
    for (int i = 0; i < self->count; i++)
        if (!(self->used >> i & 1))
            return reader_refuse(reader, self->lists[i],
                                 "no game or player has {%.200s}; write it there, or remove this",
                                 self->lists[i]->string);
    return true;
}

// The variable whose {NAME} the text starts with, or -1.
static int variable_at(const Variables *variables, const char *text) {
    for (int i = 0; *text == '{' && i < variables->count; i++) {
        const char *name = variables->lists[i]->string;
        if (g_str_has_prefix(text + 1, name) && text[1 + strlen(name)] == '}')
            return i;
    }
    return -1;
}

char *variables_fill_text(const Variables *variables, const char *text, unsigned *used) {
    GString *filled = g_string_new(NULL);
    for (; *text; text++) {
        int index = variable_at(variables, text);
        g_autofree char *value = index < 0 ? NULL : tree_plain_word(variables->values[index]);
        g_string_append_len(filled, value ? value : text, value ? -1 : 1);
        text = value ? strchr(text, '}') : text;
        *used |= value ? 1U << index : 0;
    }
    return g_string_free(filled, false);
}

static void fill_in_place(const Variables *variables, cJSON *node, unsigned *used) {
    for (cJSON *child = node->child; child; child = child->next)
        fill_in_place(variables, child, used);
    if (!cJSON_IsString(node))
        return;
    g_autofree char *text = node->valuestring;
    int index = variable_at(variables, text);
    node->valuestring = variables_fill_text(variables, text, used);
    if (index >= 0 && !strchr(text, '}')[1]) {
        node->type = variables->values[index]->type;
        node->valuedouble = variables->values[index]->valuedouble;
    }
}

cJSON *variables_fill(Variables *variables, const cJSON *node, unsigned *used) {
    cJSON *copy = cJSON_Duplicate(node, true);
    fill_in_place(variables, copy, used);
    variables->used |= *used;
    return copy;
}
