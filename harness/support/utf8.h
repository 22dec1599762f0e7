// Text that may not be valid UTF-8, one character at a time.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { UTF8_INVALID = 0xfffd };

// Reads one character and returns its length. A byte that starts none is UTF8_INVALID, of length 1.
static inline int utf8_decode(const char *text, uint32_t *code) {
    gunichar found = g_utf8_get_char_validated(text, -1);
    bool is_valid = g_unichar_validate(found);
    *code = is_valid ? found : UTF8_INVALID;
    return is_valid ? g_unichar_to_utf8(found, NULL) : 1;
}
