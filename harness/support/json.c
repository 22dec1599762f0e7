#include "harness/support/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/support/words.h"

static void write_string(FILE *out, const char *text) {
    fputc('"', out);
    while (*text) {
        if (g_ascii_isalnum(*text) || *text == ' ' || *text == '_') { // most of a large output
            fputc_unlocked(*text++, out);
            continue;
        }
        uint32_t code;
        int length = utf8_decode(text, &code);
        if (code == '"' || code == '\\')
            fprintf(out, "\\%c", (char)code);
        else if (code < ' ' || code == '<' || code == 0x7f || code == UTF8_INVALID)
            fprintf(out, "\\u%04" PRIx32, code);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length;
    }
    fputc('"', out);
}

// Objects in an array start a line each; all else runs on.
static void begin_value(Json *json, const char *key, bool is_object) {
    if (json->needs_comma)
        fputc(',', json->out);
    if (is_object && json->depth > 0 && !key)
        fprintf(json->out, "\n%*s", json->depth, "");
    else if (json->needs_comma)
        fputc(' ', json->out);
    if (key) {
        write_string(json->out, key);
        fputs(": ", json->out);
    }
    json->needs_comma = true;
}

static void open_level(Json *json, const char *key, bool is_array) {
    begin_value(json, key, !is_array);
    fputc(is_array ? '[' : '{', json->out);
    json->in_array = json->in_array << 1 | is_array;
    json->depth++;
    json->needs_comma = false;
}

void json_object(Json *json, const char *key) {
    open_level(json, key, false);
}

void json_array(Json *json, const char *key) {
    open_level(json, key, true);
}

void json_end(Json *json) {
    fputc(json->in_array & 1 ? ']' : '}', json->out);
    json->in_array >>= 1;
    json->needs_comma = --json->depth > 0;
    if (json->depth == 0)
        fputc('\n', json->out);
}

static void write_literal(Json *json, const char *key, const char *literal) {
    begin_value(json, key, false);
    fputs(literal, json->out);
}

void json_null(Json *json, const char *key) {
    write_literal(json, key, "null");
}

void json_boolean(Json *json, const char *key, bool value) {
    write_literal(json, key, value ? "true" : "false");
}

void json_integer(Json *json, const char *key, int64_t value) {
    begin_value(json, key, false);
    fprintf(json->out, "%" PRId64, value);
}

void json_unsigned(Json *json, const char *key, uint64_t value) {
    begin_value(json, key, false);
    fprintf(json->out, "%" PRIu64, value);
}

void json_real(Json *json, const char *key, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value + 0.0);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    write_literal(json, key, isfinite(value) ? text : "null");
}

void json_string(Json *json, const char *key, const char *value) {
    begin_value(json, key, false);
    if (value)
        write_string(json->out, value);
    else
        fputs("null", json->out);
}
