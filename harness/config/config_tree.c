#include "harness/config/config_tree.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/text.h"
#include "harness/config/scan.h"
#include "harness/config/source.h"
#include "harness/support/words.h"

enum { MAX_WORDS = 1000 };

// A node's offset goes in `valueint`, which is of no use as a number.
static bool annotate(cJSON *node, const char *text, const Span **next) {
    const Span *span = (*next)++;
    node->valueint = span->start;
    if (cJSON_IsNumber(node)) {
        node->valuestring = strndup(text + span->value, (size_t)span->length);
        return node->valuestring != NULL;
    }
    for (cJSON *child = node->child; child; child = child->next)
        if (!annotate(child, text, next))
            return false;
    return true;
}

bool config_tree_parse(ConfigTree *tree, const char *name, const char *text, Error *error) {
    *tree = (ConfigTree){.name = name, .text = text};
    Scan scan;
    bool ok = scan_json(&scan, name ? name : "arguments", text, error);
    if (ok) {
        const Span *spans = scan.spans;
        tree->root = cJSON_ParseWithLengthOpts(scan.strict, strlen(text) + 1, NULL, true);
        ok = (tree->root && annotate(tree->root, text, &spans)) || error_memory(error);
    }
    scan_destroy(&scan);
    if (!ok)
        config_tree_destroy(tree);
    return ok;
}

void config_tree_destroy(ConfigTree *tree) {
    cJSON_Delete(tree->root);
    tree->root = NULL;
}

// A value lies within the last child that starts at or before it.
static void append_path(const cJSON *root, const cJSON *node, Error *path) {
    for (const cJSON *parent = root; parent != node;) {
        const cJSON *child = parent->child;
        int index = 0;
        for (; child->next && child->next->valueint <= node->valueint; child = child->next)
            index++;
        if (child->string)
            error_append(path, "%s%.100s", parent == root ? ": " : ".", child->string);
        else
            error_append(path, "[%d]", index);
        parent = child;
    }
}

void config_tree_write_place(const ConfigTree *tree, const cJSON *node, Error *error) {
    if (tree->name) {
        Place place = source_place(tree->text, tree->text + node->valueint);
        Error path = {0};
        append_path(tree->root, node, &path);
        error_write_before(error, "%s:%d:%d%s", tree->name, place.line, place.column, path.message);
    } else if (cJSON_IsString(node) && !strstr(error->message, node->valuestring))
        error_write_before(error, "%.200s", node->valuestring);
    else if (cJSON_IsNumber(node) && node->string)
        error_write_before(error, "%s", node->string);
}

void config_tree_write_found(const cJSON *node, const char *allowed, Error *error) {
    const char *quote = cJSON_IsString(node) ? "\"" : "";
    const char *found = node->valuestring      ? node->valuestring
                        : cJSON_IsArray(node)  ? (node->child ? "a list" : "an empty list")
                        : cJSON_IsObject(node) ? (node->child ? "an object" : "an empty object")
                        : cJSON_IsNull(node)   ? "null"
                        : cJSON_IsTrue(node)   ? "true"
                                               : "false";
    error_input(error, "found %s%.200s%s; allowed: %s", quote, found, quote, allowed);
}

const char *config_tree_whole(const cJSON *number, char room[WHOLE_TEXT]) {
    const char *text = number->valuestring;
    const char *first = text + strspn(text, "-0."), *end = text + strcspn(text, "eE");
    while (end > first && strchr("0.", end[-1]))
        end--;
    int significant = (int)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
    double value = number->valuedouble;
    if (significant > DBL_DIG || fabs(value) > 0x1p53 || value != floor(value) ||
        (value == 0 && significant > 0))
        return text;
    snprintf(room, WHOLE_TEXT, "%.0f", value + 0.0);
    return room;
}

const char *config_tree_word(const cJSON *node) {
    return cJSON_IsBool(node) ? (cJSON_IsTrue(node) ? "true" : "false") : node->valuestring;
}

static bool print_word(const cJSON *item, const cJSON *list, FILE *out, Error *error) {
    const char *text = item->string && cJSON_IsArray(item) ? "..." : config_tree_word(item);
    if (!text) {
        config_tree_write_found(item, "text, a number, true or false", error);
        return item->string ? error_at(error, "%.200s", item->string) : false;
    }
    if (item->string) {
        if (!*item->string || strchr(item->string, '='))
            return error_input(
                error, "found the name \"%.200s\"; allowed: a name without =", item->string);
        if (cJSON_GetObjectItem(list, item->string) != item)
            return error_input(error, "duplicate key \"%.200s\"; keep one", item->string);
    }
    char *word = item->string ? text_printf(error, "%s=%s", item->string, text) : NULL;
    if (item->string && !word)
        return false;
    fputs(item == list->child ? "" : " ", out);
    words_print(word ? word : text, out);
    free(word);
    return true;
}

static bool print_words(const cJSON *list, FILE *out, Error *error) {
    if (cJSON_GetArraySize(list) > MAX_WORDS)
        return error_input(error, "found %d items; allowed: %d", cJSON_GetArraySize(list),
                           MAX_WORDS);
    for (const cJSON *item = list->child; item; item = item->next)
        if (!print_word(item, list, out, error))
            return false;
    return true;
}

// A table as a list of numbers, or of rows of them.
static bool print_numbers(const cJSON *list, bool may_have_rows, FILE *out, Error *error) {
    bool has_rows = may_have_rows && cJSON_IsArray(list->child);
    for (const cJSON *item = list->child; item; item = item->next) {
        fputs(item == list->child ? "" : has_rows ? "/" : " ", out);
        if (has_rows ? !cJSON_IsArray(item) : !cJSON_IsNumber(item)) {
            config_tree_write_found(item, has_rows ? "a row of numbers" : "a number", error);
            return false;
        }
        if (!has_rows)
            fputs(item->valuestring, out);
        else if (!print_numbers(item, false, out, error))
            return false;
    }
    return true;
}

static char *join_list(const cJSON *list, ParamType type, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    bool ok = type == PARAM_TABLE ? print_numbers(list, true, text.out, error)
                                  : print_words(list, text.out, error);
    char *joined = text_finish(&text, error);
    if (ok)
        return joined;
    free(joined);
    return NULL;
}

static bool suits(const cJSON *node, ParamType type) {
    if (type == PARAM_INTEGER || type == PARAM_REAL)
        return cJSON_IsNumber(node);
    if (type == PARAM_BOOLEAN)
        return cJSON_IsBool(node);
    return cJSON_IsString(node) || (type == PARAM_SIZE && cJSON_IsNumber(node));
}

char *config_tree_param_text(const cJSON *node, const Param *param, Error *error) {
    ParamType type = param->type;
    if (type == PARAM_PAIRS ? cJSON_IsObject(node) : !param_can_sweep(param) && cJSON_IsArray(node))
        return join_list(node, type, error);
    if (!suits(node, type) && !(param->is_untyped && cJSON_IsNumber(node))) {
        char allowed[PARAM_RANGE_TEXT];
        param_describe(param, allowed);
        config_tree_write_found(node, allowed, error);
        if (cJSON_IsString(node))
            error_append(error, ", without quotes");
        return NULL;
    }
    char room[WHOLE_TEXT];
    return duplicate(cJSON_IsNumber(node) ? config_tree_whole(node, room) : config_tree_word(node),
                     error);
}
