#include "harness/config/tree.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

#include "harness/config/files.h"
#include "harness/support/words.h"

enum { MAX_NESTING = 32, MAX_NUMBER_LENGTH = 60, MAX_WORDS = 1000 };

typedef struct {
    const char *text, *at; // after a failure, `at` is the place to blame
    Error *error;
} Scanner;

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("+-._", text[length])))
        length++;
    return length;
}

static bool unexpected(const Scanner *scanner, const char *expected) {
    const char *at = scanner->at;
    uint32_t code;
    size_t length = (size_t)utf8_decode(at, &code), word = word_length(at);
    if (!code)
        error_input(scanner->error, "found the end of the file");
    else if (code == '"')
        error_input(scanner->error, "found a string");
    else if (code < ' ' || code == 0x7f)
        error_input(scanner->error, "found the control character U+%04X", (unsigned)code);
    else
        error_input(scanner->error, "found %.*s",
                    (int)(!word       ? length
                          : word < 80 ? word
                                      : 80),
                    at);
    error_append(scanner->error, "; expected %s", expected);
    if (code == '\'' || (code >= 0x2018 && code <= 0x201e))
        error_append(scanner->error, "; JSON has only straight double quotes: \"");
    return false;
}

static bool skip_blanks(Scanner *scanner) {
    static const char no_break_space[] = "\u00a0"; // comes with text copied from web pages
    for (;;) {
        const char *at = scanner->at;
        size_t length = strspn(at, " \t\n");
        if (g_str_has_prefix(at, no_break_space))
            length = strlen(no_break_space);
        else if (*at == '#' || g_str_has_prefix(at, "//"))
            length = strcspn(at, "\n");
        else if (g_str_has_prefix(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return error_input(scanner->error, "this comment never ends; close it with */");
            length = (size_t)(end + 2 - at);
        }
        if (!length)
            return true;
        scanner->at += length;
    }
}

// The value of \uXXXX, or -1.
static long escaped_unit(const char *text) {
    char hex[5] = {0};
    if (!g_str_has_prefix(text, "\\u"))
        return -1;
    memcpy(hex, text + 2, strnlen(text + 2, 4));
    return strspn(hex, "0123456789abcdefABCDEF") == 4 ? strtol(hex, NULL, 16) : -1;
}

static bool scan_escape(Scanner *scanner) {
    const char *at = scanner->at;
    long unit = escaped_unit(at);
    bool is_pair = unit >= 0 && unit >> 10 == 0xd800 >> 10 && escaped_unit(at + 6) >= 0xdc00 &&
                   escaped_unit(at + 6) <= 0xdfff;
    uint32_t code;
    if (unit < 0 && !(at[1] && strchr("\"\\/bfnrt", at[1])))
        return error_input(scanner->error,
                           "found the broken escape \\%.*s; write a backslash as \\\\, or use / in "
                           "a path",
                           at[1] == '\n' ? 0 : utf8_decode(at + 1, &code), at + 1);
    if (unit == 0 || (unit >= 0xd800 && unit <= 0xdfff && !is_pair))
        return error_input(scanner->error, "found %.6s, which is not a character; remove it", at);
    scanner->at += unit < 0 ? 2 : is_pair ? 12 : 6;
    return true;
}

static bool scan_string(Scanner *scanner) {
    const char *start = scanner->at++;
    while (*scanner->at != '"')
        if (!*scanner->at || *scanner->at == '\n') {
            scanner->at = start;
            return error_input(scanner->error, "this string does not end on its line; close it");
        } else if ((unsigned char)*scanner->at < ' ')
            return unexpected(scanner, "text, with a tab written as \\t");
        else if (*scanner->at != '\\')
            scanner->at++;
        else if (!scan_escape(scanner))
            return false;
    scanner->at++;
    return true;
}

static const char *after_digits(const char *at) {
    return at && g_ascii_isdigit(*at) ? at + strspn(at, "0123456789") : NULL;
}

static bool is_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.')
        at = after_digits(at + 1);
    if (at && g_ascii_tolower(*at) == 'e')
        at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at && !*at;
}

static bool scan_word(Scanner *scanner) {
    size_t length = word_length(scanner->at);
    g_autofree char *word = g_strndup(scanner->at, length);
    if (!is_number(word) && !g_strv_contains((const char *[]){"true", "false", "null", NULL}, word))
        return unexpected(scanner, "a value: \"text\" in double quotes, a number such as 7 or 0.5, "
                                   "true, false, a [list] or an {object}");
    if (length > MAX_NUMBER_LENGTH)
        return error_input(scanner->error, "found a number of %zu characters; allowed: %d", length,
                           MAX_NUMBER_LENGTH);
    scanner->at += length;
    return true;
}

// cJSON decodes one value that has been checked, since it could not say what is wrong with it.
static cJSON *scan_scalar(Scanner *scanner) {
    const char *start = scanner->at;
    if (!(*start == '"' ? scan_string(scanner) : scan_word(scanner)))
        return NULL;
    cJSON *node = cJSON_ParseWithLength(start, (size_t)(scanner->at - start));
    if (cJSON_IsNumber(node))
        node->valuestring = g_strndup(start, (size_t)(scanner->at - start));
    return node;
}

static bool scan_key(Scanner *scanner, char **key) {
    if (*scanner->at != '"')
        return unexpected(scanner, "a \"key\" in double quotes, or }");
    g_autoptr(cJSON) node = scan_scalar(scanner);
    if (!node || !skip_blanks(scanner))
        return false;
    if (*scanner->at != ':')
        return unexpected(scanner, "a colon after the key");
    scanner->at++;
    *key = g_strdup(node->valuestring);
    return skip_blanks(scanner);
}

// Takes the blanks after the list or the object too.
static bool scan_members(Scanner *scanner, cJSON *parent, int depth) {
    if (depth == MAX_NESTING)
        return error_input(scanner->error, "nested too deeply; allowed: %d levels", MAX_NESTING);
    char close = *scanner->at++ == '{' ? '}' : ']';
    while (skip_blanks(scanner)) {
        if (*scanner->at == close) {
            scanner->at++;
            return skip_blanks(scanner);
        }
        int offset = (int)(scanner->at - scanner->text);
        g_autofree char *key = NULL;
        if (close == '}' && !scan_key(scanner, &key))
            return false;
        bool has_members = *scanner->at == '{' || *scanner->at == '[';
        cJSON *node = !has_members          ? scan_scalar(scanner)
                      : *scanner->at == '{' ? cJSON_CreateObject()
                                            : cJSON_CreateArray();
        if (!node)
            return false;
        node->valueint = offset;
        node->string = g_steal_pointer(&key);
        cJSON_AddItemToArray(parent, node);
        if (!(has_members ? scan_members(scanner, node, depth + 1) : skip_blanks(scanner)))
            return false;
        if (*scanner->at != ',' && *scanner->at != close)
            return unexpected(scanner, close == '}' ? "a comma or }" : "a comma or ]");
        scanner->at += *scanner->at == ',';
    }
    return false;
}

cJSON *tree_new(void) {
    cJSON_InitHooks(&(cJSON_Hooks){g_malloc, g_free});
    return cJSON_CreateObject();
}

cJSON *tree_parse(const char *name, const char *text, Error *error) {
    g_autoptr(cJSON) root = tree_new();
    Scanner scanner = {text, text, error};
    bool ok = skip_blanks(&scanner) &&
              (*scanner.at == '{' || unexpected(&scanner, "a config, which starts with {"));
    root->valueint = (int)(scanner.at - text);
    if (ok && scan_members(&scanner, root, 0) &&
        (!*scanner.at || unexpected(&scanner, "nothing after the config's closing }")))
        return g_steal_pointer(&root);
    g_autofree char *place = source_place(name, text, scanner.at);
    error_write_before(error, "%s", place);
    return NULL;
}

// A value lies within the last child that starts at or before it. The node may be a copy.
static void write_path(const ConfigTree *tree, const cJSON *node, Error *error) {
    g_autoptr(GString) path = g_string_new(NULL);
    for (const cJSON *parent = tree->root, *child; parent->valueint != node->valueint;
         parent = child) {
        int index = 0;
        for (child = parent->child; child->next && child->next->valueint <= node->valueint; index++)
            child = child->next;
        if (child->string)
            g_string_append_printf(path, "%s%.100s", path->len ? "." : ": ", child->string);
        else
            g_string_append_printf(path, "[%d]", index);
    }
    g_autofree char *place = source_place(tree->name, tree->text, tree->text + node->valueint);
    error_write_before(error, "%s%s", place, path->str);
}

void tree_write_place(const ConfigTree *tree, const cJSON *node, Error *error) {
    g_autofree char *key = g_strdup(node->string);
    if (tree->name)
        write_path(tree, node, error);
    else if (node->valueint == FROM_FLAG)
        error_write_before(error, "--%s", g_strdelimit(key, "_", '-'));
    else if (cJSON_IsString(node) && !strstr(error->message, node->valuestring))
        error_write_before(error, "%.200s", node->valuestring);
}

const char *tree_word(const cJSON *node) {
    return cJSON_IsBool(node) ? (cJSON_IsTrue(node) ? "true" : "false") : node->valuestring;
}

void tree_write_found(const cJSON *node, const char *allowed, Error *error) {
    const char *quote = cJSON_IsString(node) ? "\"" : "";
    const char *found = cJSON_IsArray(node)    ? (node->child ? "a list" : "an empty list")
                        : cJSON_IsObject(node) ? (node->child ? "an object" : "an empty object")
                        : cJSON_IsNull(node)   ? "null"
                                               : tree_word(node);
    error_input(error, "found %s%.200s%s; allowed: %s", quote, found, quote, allowed);
}

char *tree_plain_word(const cJSON *node) {
    if (!cJSON_IsNumber(node))
        return g_strdup(tree_word(node));
    const char *text = node->valuestring;
    const char *first = text + strspn(text, "-0."), *end = text + strcspn(text, "eE");
    while (end > first && strchr("0.", end[-1]))
        end--;
    int significant = (int)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
    double value = node->valuedouble;
    bool is_whole = significant <= DBL_DIG && fabs(value) <= 0x1p53 && value == floor(value) &&
                    (value != 0 || significant <= 0);
    return is_whole ? g_strdup_printf("%.0f", value + 0.0) : g_strdup(text);
}

// A list of words, or an object of NAME=VALUE words.
static bool append_words(const cJSON *list, GString *text, Error *error) {
    if (cJSON_GetArraySize(list) > MAX_WORDS)
        return error_input(error, "found %d items; allowed: %d", cJSON_GetArraySize(list),
                           MAX_WORDS);
    for (const cJSON *item = list->child; item; item = item->next) {
        const char *name = item->string;
        const char *value = name && cJSON_IsArray(item) ? "..." : tree_word(item);
        if (!value) {
            tree_write_found(item, "text, a number, true or false", error);
            return name ? error_at(error, "%.200s", name) : false;
        }
        if (name && (!*name || strchr(name, '=')))
            return error_input(error, "found the name \"%.200s\"; allowed: a name without =", name);
        if (name && cJSON_GetObjectItem(list, name) != item)
            return error_input(error, "duplicate key \"%.200s\"; keep one", name);
        g_autofree char *word = name ? g_strconcat(name, "=", value, NULL) : g_strdup(value);
        words_append(text, (char *[]){word, NULL});
    }
    return true;
}

// A table as a list of numbers, or of rows of them.
static bool append_numbers(const cJSON *list, bool has_rows, GString *text, Error *error) {
    for (const cJSON *item = list->child; item; item = item->next) {
        g_string_append(text, item == list->child ? "" : has_rows ? "/" : " ");
        if (has_rows ? !cJSON_IsArray(item) : !cJSON_IsNumber(item)) {
            tree_write_found(item, has_rows ? "a row of numbers" : "a number", error);
            return false;
        }
        if (!has_rows)
            g_string_append(text, item->valuestring);
        else if (!append_numbers(item, false, text, error))
            return false;
    }
    return true;
}

static bool suits(const cJSON *node, const Param *param) {
    if (param->type == PARAM_INTEGER || param->type == PARAM_REAL)
        return cJSON_IsNumber(node);
    if (param->type == PARAM_BOOLEAN)
        return cJSON_IsBool(node);
    return cJSON_IsString(node) ||
           (cJSON_IsNumber(node) && (param->type == PARAM_SIZE || param->is_untyped));
}

bool tree_read_param(const cJSON *node, const Param *param, ParamValue *value, Error *error) {
    if (param->type == PARAM_PAIRS ? cJSON_IsObject(node)
                                   : !param_can_sweep(param) && cJSON_IsArray(node)) {
        g_autoptr(GString) text = g_string_new(NULL);
        return (param->type == PARAM_TABLE
                    ? append_numbers(node, cJSON_IsArray(node->child), text, error)
                    : append_words(node, text, error)) &&
               param_parse(param, text->str, value, error);
    }
    g_autofree char *word = tree_plain_word(node);
    if (suits(node, param))
        return param_parse(param, word, value, error);
    char allowed[PARAM_RANGE_TEXT];
    param_describe(param, allowed);
    tree_write_found(node, allowed, error);
    error_append(error, "%s", cJSON_IsString(node) ? ", without quotes" : "");
    return false;
}
