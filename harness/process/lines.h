// Cuts a stream of any bytes into lines, and lines into words, in fixed memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LONGEST_LINE = 1 << 20 };

// Start from a zeroed one, or call lines_reset, which leaves unused pages untouched.
typedef struct {
    char bytes[LONGEST_LINE + 1];
    size_t first, last; // the bytes not yet handed out
    bool is_cut;        // the line handed out last was too long, and its rest will be dropped
    bool ended;
} Lines;

void lines_reset(Lines *lines);
// The next line that is not blank, without the blanks around it; NULL if none has arrived whole.
// It lasts until lines_fill.
char *lines_next(Lines *lines);
// Reads once. For when lines_next has returned NULL.
void lines_fill(Lines *lines, int descriptor);
// Waits for the next line; NULL at the end of the input.
char *lines_read(Lines *lines, int descriptor);

// Cuts the first word off *rest; "" if there is none.
char *line_word(char **rest);
// Whether all of the text is one finite decimal number.
bool line_number(const char *text, double *number);
// Cuts off what comes before the word `keyword`, and the keyword; all of *rest if it is not there.
char *line_until(char **rest, const char *keyword);
