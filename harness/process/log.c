#include "harness/process/log.h"

#include <string.h>

#include "harness/support/utf8.h"

void log_add(Log *log, const char *bytes, size_t count) {
    size_t added = count < sizeof log->bytes ? count : sizeof log->bytes;
    size_t kept = log->length + added < sizeof log->bytes ? log->length : sizeof log->bytes - added;
    memmove(log->bytes, log->bytes + log->length - kept, kept);
    for (size_t i = count - added; i < count; i++)
        if (bytes[i] != '\r')
            log->bytes[kept++] = bytes[i] ? bytes[i] : '?';
    log->length = kept;
}

void log_explain(const Log *log, const char *name, size_t most, Error *error) {
    size_t end = log->length, first = end > most ? end - most : 0;
    while (end > first && log->bytes[end - 1] == '\n')
        end--;
    if (end > first)
        error_append(error, "%sits %s ends:\n%.*s", strchr(error->message, '\n') ? "\n" : "; ",
                     name, (int)(end - first), log->bytes + first);
    make_printable(error->message);
}

bool make_printable(char *text) {
    bool was_printable = true;
    for (int length; *text; text += length) {
        uint32_t code = (unsigned char)*text;
        length = code < 0x80 ? 1 : utf8_decode(text, &code);
        bool control =
            (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
        if (control || code == UTF8_INVALID) {
            memset(text, '?', (size_t)length);
            was_printable = false;
        }
    }
    return was_printable;
}
