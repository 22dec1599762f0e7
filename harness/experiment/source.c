#include "harness/experiment/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/format/utf8.h"

enum { BYTE_ORDER_MARK = 0xfeff, MAX_SOURCE_BYTES = MAX_SOURCE_MIB << 20 };

// Configs and positions start with a BOM or an ASCII character, so the first bytes tell.
static const char *detect_encoding(const unsigned char *at, size_t length) {
    if (length < 2 || (at[0] && at[1] && (at[0] < 0xfe || at[1] < 0xfe)))
        return "UTF-8";
    if (!at[0] || at[0] == 0xfe)
        return length >= 4 && !at[0] && !at[1] ? "UTF-32BE" : "UTF-16BE";
    return length >= 4 && !at[2] && !at[3] ? "UTF-32LE" : "UTF-16LE";
}

// Drops a BOM and makes every line end in '\n', in place. Stops at a NUL, or at what iconv lets
// through though it is no character, and returns that place.
static const char *tidy(char *text) {
    const char *read = text;
    char *write = text;
    for (uint32_t code, last = 0;; last = code) {
        int length = utf8_decode(read, &code);
        if (code == 0 || (code == UTF8_INVALID && length == 1))
            break;
        if (code == '\r')
            *write++ = '\n';
        else if (!(code == BYTE_ORDER_MARK && write == text) && !(code == '\n' && last == '\r'))
            write = (char *)memmove(write, read, (size_t)length) + length;
        read += length;
    }
    *write = '\0';
    return read;
}

char *source_decode(const char *name, const char *bytes, size_t length, Error *error) {
    const char *encoding = detect_encoding((const unsigned char *)bytes, length);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        error_broken(error, "%s: cannot read %s: %m; save the file as UTF-8", name, encoding);
        return NULL;
    }
    size_t room = length + length / 2;
    char *text = allocate(room + 1, 1, error), *end = text, *rest = (char *)bytes;
    if (text)
        iconv(converter, &rest, &length, &end, &room);
    iconv_close(converter);
    bool has_nul = text && text + strlen(text) < end;
    if (!text || (tidy(text) == end && length == 0))
        return text;
    Place place = source_place(text, strchr(text, 0));
    error_input(error, "%s:%d:%d: found %s; save the file as UTF-8 text", name, place.line,
                place.column, has_nul ? "a NUL byte" : "bytes that are not UTF-8 or UTF-16");
    free(text);
    return NULL;
}

char *source_read(const char *path, Error *error) {
    // A pipe has no size to ask for, and pages that stay untouched cost nothing.
    char *bytes = allocate(MAX_SOURCE_BYTES + 1, 1, error), *text = NULL;
    if (!bytes)
        return NULL;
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
    free(bytes);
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
