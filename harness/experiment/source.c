#include "harness/experiment/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/format/utf8.h"

enum { BYTE_ORDER_MARK = 0xfeff, MAX_SOURCE_BYTES = MAX_SOURCE_MIB << 20 };

typedef struct {
    const unsigned char *at, *end;
    int width; // of a code unit, in bytes
    bool big_endian;
} Units;

// Configs and positions start with a BOM or an ASCII character, so the first bytes tell.
static Units detect_encoding(const char *bytes, size_t length) {
    const unsigned char *at = (const unsigned char *)bytes;
    Units units = {at, at + length, 1, false};
    if (length >= 2 && (!at[0] || !at[1] || (at[0] >= 0xfe && at[1] >= 0xfe))) {
        units.big_endian = !at[0] || at[0] == 0xfe;
        const unsigned char *high_half = units.big_endian ? at : at + 2;
        units.width = length >= 4 && !high_half[0] && !high_half[1] ? 4 : 2;
    }
    return units;
}

static bool read_unit(Units *units, uint32_t *unit) {
    if (units->end - units->at < units->width)
        return false;
    *unit = 0;
    for (int i = 0; i < units->width; i++)
        *unit = *unit << 8 | units->at[units->big_endian ? i : units->width - 1 - i];
    units->at += units->width;
    return true;
}

static bool read_character(Units *units, uint32_t *code) {
    if (units->width == 1) {
        char next[5] = {0};
        memcpy(next, units->at, units->end - units->at < 4 ? (size_t)(units->end - units->at) : 4);
        int length = utf8_decode(next, code);
        units->at += length;
        return *code != UTF8_INVALID || length > 1;
    }
    uint32_t low;
    if (!read_unit(units, code))
        return false;
    if (*code < 0xd800 || *code > 0xdfff)
        return *code <= 0x10ffff;
    if (*code >= 0xdc00 || !read_unit(units, &low) || low < 0xdc00 || low > 0xdfff)
        return false;
    *code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
    return true;
}

static char *write_utf8(uint32_t code, char *out) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

char *source_decode(const char *name, const char *bytes, size_t length, Error *error) {
    char *text = allocate(length + length / 2 + 1, 1, error), *out = text;
    Units units = detect_encoding(bytes, length);
    for (uint32_t code, last = 0; text && units.at < units.end; last = code) {
        bool valid = read_character(&units, &code);
        if (!valid || code == 0) {
            Place place = source_place(text, out);
            error_input(error, "%s:%d:%d: found %s; save the file as UTF-8 text", name, place.line,
                        place.column, valid ? "a NUL byte" : "bytes that are not UTF-8 or UTF-16");
            free(text);
            return NULL;
        }
        if (!(code == BYTE_ORDER_MARK && out == text) && !(code == '\n' && last == '\r'))
            out = write_utf8(code == '\r' ? '\n' : code, out);
    }
    return text;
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
