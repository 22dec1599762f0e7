#include "harness/protocol/log.h"

#include <string.h>
#include <unistd.h>

#include "harness/format/utf8.h"

bool log_fill(Log *log, int descriptor) {
    char chunk[65536];
    ssize_t count = read(descriptor, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    size_t added = (size_t)count < sizeof log->bytes ? (size_t)count : sizeof log->bytes;
    size_t kept = log->length + added < sizeof log->bytes ? log->length : sizeof log->bytes - added;
    memmove(log->bytes, log->bytes + log->length - kept, kept);
    for (size_t i = (size_t)count - added; i < (size_t)count; i++)
        if (chunk[i] != '\r')
            log->bytes[kept++] = chunk[i] ? chunk[i] : '?';
    log->length = kept;
    return true;
}

void log_explain(const Log *log, Error *error) {
    int length = (int)log->length;
    while (length && log->bytes[length - 1] == '\n')
        length--;
    if (length)
        error_append(error, "; its log ends:\n%.*s", length, log->bytes);
    for (char *text = error->message; *text; text += length) {
        uint32_t code;
        length = utf8_decode(text, &code);
        bool control =
            (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
        if (control || code == UTF8_INVALID)
            memset(text, '?', (size_t)length);
    }
}
