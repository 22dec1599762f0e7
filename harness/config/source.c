#include "harness/config/source.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

enum { MAX_SOURCE_BYTES = MAX_SOURCE_MIB << 20 };

char *source_decode(const char *name, const char *bytes, size_t length, Error *error) {
    static const char byte_order_mark[] = "\ufeff";
    const char *end, *at = bytes;
    bool is_valid = g_utf8_validate_len(bytes, length, &end);
    if (end - at >= 3 && memcmp(at, byte_order_mark, 3) == 0)
        at += 3;
    g_autoptr(GString) text = g_string_sized_new((size_t)(end - at));
    for (; at < end; at++)
        if (*at != '\r' || at + 1 == end || at[1] != '\n')
            g_string_append_c(text, *at == '\r' ? '\n' : *at);
    if (is_valid)
        return g_string_free(g_steal_pointer(&text), false);
    Place place = source_place(text->str, text->str + text->len);
    g_autofree char *quoted = g_shell_quote(name);
    error_input(error,
                "%s:%d:%d: found %s; text must be UTF-8, so convert a file in UTF-16 with `iconv "
                "-f UTF-16 -t UTF-8 %s > converted`, and any other with its encoding after -f, "
                "such as UTF-16BE, UTF-32 or WINDOWS-1252",
                name, place.line, place.column, *end ? "bytes that are not UTF-8" : "a NUL byte",
                quoted);
    return NULL;
}

char *source_read(const char *path, Error *error) {
    // A pipe has no size to ask for, and pages that stay untouched cost nothing.
    char *bytes = g_malloc(MAX_SOURCE_BYTES + 1), *text = NULL;
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(bytes, 1, MAX_SOURCE_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        error_input(error, "cannot read %s: %s", path, strerror(errno));
    else if (length > MAX_SOURCE_BYTES)
        error_input(error, "%s: the file is too large; allowed: %d MiB", path, MAX_SOURCE_MIB);
    else
        text = source_decode(path, bytes, length, error);
    if (file)
        fclose(file);
    g_free(bytes);
    return text;
}

Place source_place(const char *text, const char *at) {
    Place place = {1, 1};
    for (; text < at; text++)
        if (*text == '\n')
            place = (Place){place.line + 1, 1};
        else
            place.column += (*text & 0xc0) != 0x80;
    return place;
}
