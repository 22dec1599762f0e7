// What a program writes, whatever the bytes, in fixed memory: as lines, as words, and its end.
#pragma once

#include "engine/base/error.h"

enum { LONGEST_LINE = 1 << 20 };

// Start from a zeroed one, or call lines_reset, which leaves unused pages untouched.
typedef struct {
    char bytes[LONGEST_LINE + 1];
    size_t first, last; // the bytes not yet handed out
    bool is_cut;        // the line handed out last was too long, and its rest will be dropped
    bool ended;
    size_t blank_lines; // passed over so far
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
// Moves past the first word if it is that one.
bool line_skip_word(char **rest, const char *word);
// Whether all of the text is one finite decimal number.
bool line_number(const char *text, double *number);
// Cuts off what comes before the word `keyword`, and the keyword; all of *rest if it is not there.
char *line_until(char **rest, const char *keyword);

// The end of one stream. Start from a zeroed one.
typedef struct {
    char bytes[1000]; // two of these, the second shortened, fit in an Error after its reason
    size_t length;
} Log;

void log_add(Log *log, const char *bytes, size_t count);
// Adds the last `most` bytes to the message, as "; its NAME ends: ...", unless there are none.
void log_explain(const Log *log, const char *name, size_t most, Error *error);
// Puts ? for the control characters but tab and line feed, and for what is not UTF-8. Returns
// whether the text was printable already.
bool make_printable(char *text);
