// Users' text, kept as text in each format.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "harness/output/format.h"

// Whether escape_print shows every character of it as itself.
bool escape_is_faithful(const char *text);
// For FORMAT_CSV this writes one whole field. What it writes for FORMAT_HTML is also XML, as
// content or as a quoted attribute. JSON has json_string.
void escape_print(const char *text, Format format, FILE *out);
// The terminal columns that escape_print fills in FORMAT_TEXT, whatever the user's locale.
int escape_width(const char *text);
