#include "harness/config/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "harness/config/source.h"
#include "harness/support/utf8.h"

static const char digits[] = "0123456789";

typedef struct {
    Scan *scan;
    const char *text, *at; // after a failure, `at` is the place to blame
    size_t span_count, span_capacity;
    Error *error;
} Scanner;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void blank(const Scanner *scanner, const char *from, size_t length) {
    memset(scanner->scan->strict + (from - scanner->text), ' ', length);
}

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
        if (starts_with(at, no_break_space))
            length = strlen(no_break_space);
        else if (*at == '#' || starts_with(at, "//"))
            length = strcspn(at, "\n");
        else if (starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return error_input(scanner->error, "this comment never ends; close it with */");
            length = (size_t)(end + 2 - at);
        }
        if (!length)
            return true;
        blank(scanner, at, length);
        scanner->at += length;
    }
}

// The value of \uXXXX, or -1.
static long escaped_unit(const char *text) {
    char hex[5] = {0};
    if (!starts_with(text, "\\u"))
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

// How much of the text is a number by JSON's grammar.
static size_t number_length(const char *text) {
    const char *at = text + (*text == '-');
    if (!isdigit((unsigned char)*at))
        return 0;
    at += *at == '0' ? 1 : strspn(at, digits);
    if (*at == '.' && isdigit((unsigned char)at[1]))
        at += 1 + strspn(at + 1, digits);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (isdigit((unsigned char)*exponent))
            at = exponent + strspn(exponent, digits);
    }
    return (size_t)(at - text);
}

static bool scan_word(Scanner *scanner) {
    const char *at = scanner->at;
    size_t length = word_length(at);
    bool is_literal = length == 4 ? starts_with(at, "true") || starts_with(at, "null")
                                  : length == 5 && starts_with(at, "false");
    if (!is_literal && (!length || number_length(at) != length))
        return unexpected(scanner, "a value: \"text\" in double quotes, a number such as 7 or 0.5, "
                                   "true, false, a [list] or an {object}");
    if (length > MAX_NUMBER_LENGTH)
        return error_input(scanner->error, "found a number of %zu characters; allowed: %d", length,
                           MAX_NUMBER_LENGTH);
    scanner->at += length;
    return true;
}

static bool scan_key(Scanner *scanner) {
    if (*scanner->at != '"')
        return unexpected(scanner, "a \"key\" in double quotes, or }");
    if (!scan_string(scanner) || !skip_blanks(scanner))
        return false;
    if (*scanner->at != ':')
        return unexpected(scanner, "a colon after the key");
    scanner->at++;
    return skip_blanks(scanner);
}

static bool scan_value(Scanner *scanner, const char *start, int depth);

static bool scan_members(Scanner *scanner, int depth) {
    if (depth == MAX_NESTING)
        return error_input(scanner->error, "nested too deeply; allowed: %d levels", MAX_NESTING);
    char close = *scanner->at++ == '{' ? '}' : ']';
    if (!skip_blanks(scanner))
        return false;
    while (*scanner->at != close) {
        const char *start = scanner->at;
        if ((close == '}' && !scan_key(scanner)) || !scan_value(scanner, start, depth + 1))
            return false;
        if (*scanner->at == close)
            break;
        if (*scanner->at != ',')
            return unexpected(scanner, close == '}' ? "a comma or }" : "a comma or ]");
        const char *comma = scanner->at++;
        if (!skip_blanks(scanner))
            return false;
        if (*scanner->at == close)
            blank(scanner, comma, 1);
    }
    scanner->at++;
    return true;
}

// Takes the blanks after the value too.
static bool scan_value(Scanner *scanner, const char *start, int depth) {
    Scan *scan = scanner->scan;
    if (scanner->span_count == scanner->span_capacity) {
        scanner->span_capacity = 2 * scanner->span_capacity + 64;
        Span *spans = reallocarray(scan->spans, scanner->span_capacity, sizeof *spans);
        if (!spans)
            return error_memory(scanner->error);
        scan->spans = spans;
    }
    const char *at = scanner->at;
    size_t index = scanner->span_count++;
    if (!(*at == '{' || *at == '[' ? scan_members(scanner, depth)
          : *at == '"'             ? scan_string(scanner)
                                   : scan_word(scanner)))
        return false;
    scan->spans[index] =
        (Span){(int)(start - scanner->text), (int)(at - scanner->text), (int)(scanner->at - at)};
    return skip_blanks(scanner);
}

bool scan_json(Scan *scan, const char *name, const char *text, Error *error) {
    *scan = (Scan){.strict = duplicate(text, error)};
    if (!scan->strict)
        return false;
    Scanner scanner = {.scan = scan, .text = text, .at = text, .error = error};
    if (skip_blanks(&scanner) &&
        (*scanner.at == '{' || unexpected(&scanner, "a config, which starts with {")) &&
        scan_value(&scanner, scanner.at, 0) &&
        (!*scanner.at || unexpected(&scanner, "nothing after the config's closing }")))
        return true;
    Place place = source_place(text, scanner.at);
    return error_at(error, "%s:%d:%d", name, place.line, place.column);
}

void scan_destroy(Scan *scan) {
    free(scan->strict);
    free(scan->spans);
}
