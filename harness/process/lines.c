#include "harness/process/lines.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/support/words.h"

static const char blanks[] = " \t\r";

static char *trim(char *first, char *end) {
    while (end > first && strchr(blanks, end[-1]))
        end--;
    *end = '\0';
    return first + strspn(first, blanks);
}

void lines_reset(Lines *lines) {
    lines->first = lines->last = lines->blank_lines = 0;
    lines->is_cut = lines->ended = false;
}

char *lines_next(Lines *lines) {
    static const char byte_order_mark[] = "\ufeff";
    while (lines->first < lines->last) {
        char *line = lines->bytes + lines->first;
        size_t waiting = lines->last - lines->first;
        char *newline = memchr(line, '\n', waiting);
        if (!newline && !lines->ended && waiting < LONGEST_LINE)
            return NULL;
        char *end = newline ? newline : line + waiting;
        bool dropped = lines->is_cut;
        lines->first += (size_t)(end - line) + (newline != NULL);
        lines->is_cut = !newline && !lines->ended;
        // A zero byte must not hide the rest of its line.
        for (char *zero = line; (zero = memchr(zero, '\0', (size_t)(end - zero)));)
            *zero = '?';
        *end = '\0';
        if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
            line += strlen(byte_order_mark);
        line = trim(line, end);
        if (*line && !dropped)
            return line;
        lines->blank_lines += !dropped;
    }
    return NULL;
}

void lines_fill(Lines *lines, int descriptor) {
    lines->last -= lines->first;
    memmove(lines->bytes, lines->bytes + lines->first, lines->last);
    lines->first = 0;
    ssize_t count = read(descriptor, lines->bytes + lines->last, LONGEST_LINE - lines->last);
    if (count > 0)
        lines->last += (size_t)count;
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        lines->ended = true;
}

char *lines_read(Lines *lines, int descriptor) {
    char *line = lines_next(lines);
    for (; !line && !lines->ended; line = lines_next(lines)) {
        errno = 0;
        lines_fill(lines, descriptor);
        if (errno == EAGAIN) // whoever made the descriptor made it non-blocking
            poll(&(struct pollfd){descriptor, POLLIN}, 1, -1);
    }
    return line;
}

char *line_word(char **rest) {
    char *word = *rest + strspn(*rest, blanks);
    char *end = word + strcspn(word, blanks);
    *rest = end + strspn(end, blanks);
    *end = '\0';
    return word;
}

bool line_skip_word(char **rest, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*rest, word, length) != 0 || !strchr(blanks, (*rest)[length]))
        return false;
    *rest += length + strspn(*rest + length, blanks);
    return true;
}

bool line_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && isfinite(*number) && !strpbrk(text, "xX");
}

char *line_until(char **rest, const char *keyword) {
    char *first = *rest, *end = first + strspn(first, blanks);
    for (*rest = end; *end && !line_skip_word(rest, keyword); *rest = end) {
        end += strcspn(end, blanks);
        end += strspn(end, blanks);
    }
    return trim(first, end);
}

void log_add(Log *log, const char *bytes, size_t count) {
    size_t added = MIN(count, sizeof log->bytes);
    size_t kept = MIN(log->length, sizeof log->bytes - added);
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
