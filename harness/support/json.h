// A JSON writer that keeps all 64 bits of an integer and never writes NaN or infinity.
// `key` is NULL inside an array and at the top. Start from `Json json = {.out = stdout};`.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *out;
    int depth;
    bool needs_comma;
    uint32_t in_array; // a bit for each open level
} Json;

void json_object(Json *json, const char *key);
void json_array(Json *json, const char *key);
// Closes the innermost object or array; the outermost also ends the line.
void json_end(Json *json);

void json_null(Json *json, const char *key);
void json_boolean(Json *json, const char *key, bool value);
void json_integer(Json *json, const char *key, int64_t value);
void json_unsigned(Json *json, const char *key, uint64_t value);
// Reads back as the same double; null unless it is finite.
void json_real(Json *json, const char *key, double value);
// Null for NULL. The result is valid UTF-8, and safe inside an HTML <script>.
void json_string(Json *json, const char *key, const char *value);
