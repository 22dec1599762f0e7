#pragma once

#include <utf8proc.h>

enum { UTF8_INVALID = 0xfffd };

// Reads one character and returns its length. A byte that starts none is UTF8_INVALID, of length 1.
static inline int utf8_decode(const char *text, uint32_t *code) {
    int32_t found;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &found);
    *code = length > 0 ? (uint32_t)found : UTF8_INVALID;
    return length > 0 ? (int)length : 1;
}
