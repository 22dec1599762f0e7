// The words around a Sink's tables, as plain text, Markdown or LaTeX. All that they are given stays
// text. In JSON and CSV they print nothing.
#pragma once

#include "harness/output/sink.h"

void document_title(Sink *sink, const char *format, ...) PRINTF_LIKE(2);
void document_heading(Sink *sink, const char *format, ...) PRINTF_LIKE(2);
void document_paragraph(Sink *sink, const char *format, ...) PRINTF_LIKE(2);
// A paragraph that stands out.
void document_strong(Sink *sink, const char *format, ...) PRINTF_LIKE(2);
// The same, for what introduces a list.
void document_lead(Sink *sink, const char *format, ...) PRINTF_LIKE(2);
// One of a list; in text, the labels form a column. The label may be empty.
void document_item(Sink *sink, const char *label, const char *format, ...) PRINTF_LIKE(3);
void document_end_list(Sink *sink);
// Lines that are shown as they are; none may start with a backquote. With a label it is one line,
// and an item of a list.
void document_code(Sink *sink, const char *label, const char *format, ...) PRINTF_LIKE(3);

// Only in plain text, and exactly as it is: this one escapes nothing.
void document_plain(Sink *sink, const char *format, ...) PRINTF_LIKE(2);

// Prints plain text that starts at column `indent`, as its further lines do. Cuts `text` up.
void document_wrap(char *text, int indent, int line_width, FILE *out);
