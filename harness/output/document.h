// Headings, paragraphs and tables that print as plain text, Markdown or LaTeX. All that they are
// given stays text. Start from `Document document = {.format = ..., .out = ..., .error = ...};`.
#pragma once

#include "engine/base/text.h"
#include "harness/output/table.h"

typedef enum { BLOCK_NONE, BLOCK_HEADING, BLOCK_ITEM, BLOCK_OTHER } Block;

typedef struct {
    Format format;
    FILE *out;
    Error *error;
    bool failed; // then `error` is set
    Block last;
    Text code; // LaTeX: `out` collects code here, since no environment can hold any text as it is
    FILE *own_out;
} Document;

void document_title(Document *document, const char *format, ...) PRINTF_LIKE(2);
void document_heading(Document *document, const char *format, ...) PRINTF_LIKE(2);
void document_paragraph(Document *document, const char *format, ...) PRINTF_LIKE(2);
// A paragraph that stands out.
void document_strong(Document *document, const char *format, ...) PRINTF_LIKE(2);
// The same, for what introduces a list.
void document_lead(Document *document, const char *format, ...) PRINTF_LIKE(2);
// One of a list; in text, the labels form a column. The label may be empty.
void document_item(Document *document, const char *label, const char *format, ...) PRINTF_LIKE(3);
void document_end_list(Document *document);
// Prints and destroys the table.
void document_table(Document *document, Table *table);

// What is printed between these is shown as it is, and no line of it may start with a backquote.
// With a label it is one line, and an item of a list.
void document_begin_code(Document *document, const char *label);
void document_end_code(Document *document);

// Prints plain text that starts at column `indent`, as its further lines do. Cuts `text` up.
void document_wrap(char *text, int indent, int line_width, FILE *out);
