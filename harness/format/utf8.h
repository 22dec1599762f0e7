#pragma once

#include <stdint.h>

enum { UTF8_INVALID = 0xfffd };

// Reads one character and returns its length. A byte that starts none is UTF8_INVALID, of length 1.
int utf8_decode(const char *text, uint32_t *code);
