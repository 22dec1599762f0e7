#include "harness/support/escape.h"

#include <string.h>

#include "harness/support/words.h"

// What would command a terminal, turn the rest of a line around, or be refused by XML.
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || (code >= UTF8_INVALID && code <= 0xffff);
}

bool escape_is_faithful(const char *text) {
    while (*text) {
        uint32_t code;
        text += utf8_decode(text, &code);
        GUnicodeType kind = g_unichar_type(code);
        if (is_control(code) || kind == G_UNICODE_FORMAT ||
            (kind == G_UNICODE_SPACE_SEPARATOR && code != ' '))
            return false;
    }
    return true;
}

static void append_markdown(const char *text, const char *at, GString *out) {
    bool within_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
    if (strchr("\\`*[]<>|~&$", *at) || (*at == '#' && (at > text || at[1])) ||
        (*at == '_' && !within_word))
        g_string_append_c(out, '\\');
    g_string_append_c(out, *at);
    // A word joiner keeps a code host from reading @name as a mention and #1 as a link.
    if ((*at == '@' || *at == '#') && g_ascii_isalnum(at[1]))
        g_string_append(out, "&#8288;");
}

// What pdfLaTeX, with no package, would take for a command, join to its neighbour or lack.
static const char *latex_for(const char *text, const char *at, uint32_t code) {
    static const struct {
        uint32_t code;
        const char *latex;
    } signs[] = {
        {'\\', "\\textbackslash{}"},
        {'{', "\\{"},
        {'}', "\\}"},
        {'$', "\\$"},
        {'&', "\\&"},
        {'#', "\\#"},
        {'%', "\\%"},
        {'_', "\\_"},
        {'^', "\\^{}"},
        {'~', "\\~{}"},
        {'<', "$<$"},
        {'>', "$>$"},
        {'|', "$|$"},
        {'"', "\\texttt{\\char34}"},
        {'`', "\\`{}"},
        {'[', "{[}"},
        {'*', "{*}"},
        {U'–', "--"},
        {U'−', "$-$"},
        {U'±', "$\\pm$"},
        {U'×', "$\\times$"},
        {U'≥', "$\\geq$"},
        {U'≤', "$\\leq$"},
        {U'≈', "$\\approx$"},
        {U'∞', "$\\infty$"},
        {U'µ', "$\\mu$"},
        {U'→', "$\\to$"},
        {U'…', "\\dots{}"},
    };
    if (is_control(code))
        return strchr("\t\r\n", *at) ? " " : "?";
    if (code == '-' && at[1] == '-')
        return "-{}";
    if (code == '-' && g_ascii_isdigit(at[1]) && (at == text || strchr(" (=", at[-1])))
        return "$-$";
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (signs[i].code == code)
            return signs[i].latex;
    return NULL;
}

static void append_json(const char *at, int length, uint32_t code, GString *out) {
    if (code == '"' || code == '\\')
        g_string_append_c(out, '\\');
    if (code < ' ' || code == '<' || code == 0x7f || code == UTF8_INVALID)
        g_string_append_printf(out, "\\u%04x", code);
    else
        g_string_append_len(out, at, length);
}

void escape_append(const char *text, Format format, GString *out) {
    bool quoted = format == FORMAT_JSON || (format == FORMAT_CSV && strpbrk(text, "\",;"));
    if (quoted)
        g_string_append_c(out, '"');
    // A spreadsheet runs a field that starts like a formula, quoted or not.
    char first = text[strspn(text, " \t\r\n")];
    if (format == FORMAT_CSV && first && strchr("=+-@", first))
        g_string_append_c(out, '\'');
    for (const char *at = text; *at;) {
        if (g_ascii_isalnum(*at) || *at == ' ' || (*at == '_' && format == FORMAT_JSON)) {
            g_string_append_c(out, *at++);
            continue;
        }
        uint32_t code;
        int length = utf8_decode(at, &code);
        const char *latex = format == FORMAT_LATEX ? latex_for(text, at, code) : NULL;
        if (latex)
            g_string_append(out, latex);
        else if (format == FORMAT_JSON)
            append_json(at, length, code, out);
        else if (is_control(code))
            g_string_append(out, strchr("\t\r\n", *at) ? " " : "\uFFFD");
        else if (format == FORMAT_MARKDOWN && length == 1)
            append_markdown(text, at, out);
        else if (format == FORMAT_HTML && strchr("&<>\"'", *at))
            g_string_append_printf(out, "&#%d;", *at);
        else if (quoted && *at == '"')
            g_string_append(out, "\"\"");
        else
            g_string_append_len(out, at, length);
        at += length;
    }
    if (quoted)
        g_string_append_c(out, '"');
}

void escape_print(const char *text, Format format, FILE *out) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    escape_append(text, format, escaped);
    fputs(escaped->str, out);
}

int escape_width(const char *text) {
    int width = 0;
    while (*text) {
        uint32_t code;
        text += utf8_decode(text, &code);
        if (is_control(code))
            width++;
        else if (!g_unichar_iszerowidth(code))
            width += g_unichar_iswide(code) ? 2 : 1;
    }
    return width;
}
