// Cuts a stream of any bytes into lines, and lines into words, in fixed memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LONGEST_LINE = 16384 }; // the rest of a longer one is dropped

// Start from a zeroed one.
typedef struct {
    char bytes[LONGEST_LINE + 1];
    size_t first, last; // the bytes not yet handed out
    bool dropping;      // within the rest of a long line
    bool ended;
} Lines;

// The next line that is not blank, without the blanks around it; NULL if none has arrived whole.
// It lasts until lines_fill.
char *lines_next(Lines *lines);
// Reads once. For when lines_next has returned NULL.
void lines_fill(Lines *lines, int descriptor);
// Waits for the next line; NULL at the end of the input.
char *lines_read(Lines *lines, int descriptor);

// Cuts the first word off *rest; "" if there is none.
char *line_word(char **rest);
// Cuts off what comes before the word `keyword`, and the keyword; all of *rest if it is not there.
char *line_until(char **rest, const char *keyword);
