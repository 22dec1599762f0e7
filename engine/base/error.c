#include "engine/base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, MOST_LISTED = 40 };

// Text that does not fit ends in "...", and no character is cut in two.
static void print_within(char *message, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
static void print_within(char *message, size_t size, const char *format, va_list arguments) {
    size_t used = strlen(message), end = size - sizeof "...";
    if (vsnprintf(message + used, size - used, format, arguments) < (int)(size - used))
        return;
    while (end && (message[end] & 0xc0) == 0x80)
        end--;
    memcpy(message + end, "...", sizeof "...");
}

void error_write(Error *error, ErrorKind kind, const char *format, ...) {
    error->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    *error->message = '\0';
    print_within(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_append(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_within(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_write_before(Error *error, const char *format, ...) {
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    *error->message = '\0';
    print_within(error->message, sizeof error->message / 2, format, arguments);
    va_end(arguments);
    error_append(error, ": %s", cause.message);
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, changes and swaps of neighbours each count as one.
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_COMPARED), columns = (int)strnlen(b, LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i > 0 && j > 0)
                cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                     cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void error_suggest(Error *error, const char *found, const char *const *allowed, size_t count) {
    const char *closest = NULL;
    int least = 2 + (int)strnlen(found, LONGEST_COMPARED) / 4;
    error_append(error, "; allowed:%s", count ? "" : " none");
    for (size_t i = 0; i < count; i++) {
        if (i <= MOST_LISTED)
            error_append(error, "%s %s", i ? "," : "", i < MOST_LISTED ? allowed[i] : "...");
        int distance = edit_distance(found, allowed[i]);
        if (strlen(found) >= 3 && strcasestr(allowed[i], found) == allowed[i])
            distance = smaller(distance, 1);
        if (distance < least) {
            least = distance;
            closest = allowed[i];
        }
    }
    if (closest)
        error_append(error, "; did you mean \"%s\"?", closest);
}

void *allocate(size_t count, size_t size, Error *error) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        error_memory(error);
    return memory;
}

char *duplicate(const char *text, Error *error) {
    char *copy = strdup(text);
    if (!copy)
        error_memory(error);
    return copy;
}
