// The formats of output, and users' text kept as text in each.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Writers leave errors on their FILE; whoever opened it checks it once, at the end.
typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_HTML
} Format;

// Whether escape_print shows every character of it as itself.
bool escape_is_faithful(const char *text);
// For FORMAT_CSV these write one whole field. What they write for FORMAT_HTML is also XML, as
// content or as a quoted attribute. FORMAT_JSON gives a whole string, which is
// safe inside an HTML <script>.
void escape_append(const char *text, Format format, GString *out);
void escape_print(const char *text, Format format, FILE *out);
// The terminal columns that escape_print fills in FORMAT_TEXT, whatever the user's locale.
int escape_width(const char *text);
