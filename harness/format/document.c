#include "harness/format/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "harness/format/escape.h"

enum { LABEL_WIDTH = 12 };

static bool is_markdown(const Document *document) {
    return document->format == FORMAT_MARKDOWN;
}

static void begin_block(Document *document, Block block) {
    bool tight = block == BLOCK_ITEM && document->last == BLOCK_ITEM;
    tight |= document->last == BLOCK_HEADING && block != BLOCK_HEADING && !is_markdown(document);
    if (document->last != BLOCK_NONE && !tight)
        fputc('\n', document->out);
    document->last = block;
}

static void print_wrapped(char *text, int indent, FILE *out) {
    int column = indent;
    for (char *word; (word = strsep(&text, " "));) {
        int width = escape_width(word);
        if (column > indent && column + 1 + width > DOCUMENT_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (column > indent)
            column += fprintf(out, " ");
        escape_print(word, FORMAT_TEXT, out);
        column += width;
    }
}

// `before` and `after` are for Markdown, and `indent` is for text.
static void print_line(Document *document, const char *before, const char *after, int indent,
                       const char *format, va_list arguments) __attribute__((format(printf, 5, 0)));
static void print_line(Document *document, const char *before, const char *after, int indent,
                       const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0) {
        document->failed = !error_memory(document->error);
        return;
    }
    if (is_markdown(document)) {
        fputs(before, document->out);
        escape_print(text, FORMAT_MARKDOWN, document->out);
        fputs(after, document->out);
    } else {
        print_wrapped(text, indent, document->out);
    }
    fputc('\n', document->out);
    free(text);
}

#define PRINT_LINE(before, after, indent)                           \
    va_list arguments;                                              \
    va_start(arguments, format);                                    \
    print_line(document, before, after, indent, format, arguments); \
    va_end(arguments)

void document_title(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE("## ", "", 0);
}

void document_heading(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE("### ", "", 0);
}

void document_paragraph(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_OTHER);
    PRINT_LINE("", "", 0);
}

void document_strong(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_OTHER);
    PRINT_LINE("**", "**", 0);
}

void document_lead(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE("**", "**", 0);
}

// Returns the column at which the item's text starts.
static int begin_item(Document *document, const char *label) {
    begin_block(document, BLOCK_ITEM);
    if (is_markdown(document))
        return fprintf(document->out, *label ? "- **%s:** " : "- %s", label);
    return *label ? fprintf(document->out, "  %-*s", LABEL_WIDTH, label)
                  : fprintf(document->out, "- ");
}

void document_item(Document *document, const char *label, const char *format, ...) {
    int indent = begin_item(document, label);
    PRINT_LINE("", "", indent);
}

void document_end_list(Document *document) {
    document->last = BLOCK_OTHER;
}

void document_table(Document *document, Table *table) {
    begin_block(document, BLOCK_OTHER);
    document->failed |= !table_finish(table, document->format, document->out, document->error);
}

void document_begin_code(Document *document, const char *label) {
    if (label && !is_markdown(document)) {
        begin_item(document, label);
        return;
    }
    begin_block(document, label ? BLOCK_ITEM : BLOCK_OTHER);
    if (label)
        fprintf(document->out, "- **%s:**\n  ```\n  ", label);
    else if (is_markdown(document))
        fputs("```\n", document->out);
}

void document_end_code(Document *document) {
    bool item = document->last == BLOCK_ITEM;
    fputs(item ? "\n" : "", document->out);
    if (is_markdown(document))
        fputs(item ? "  ```\n" : "```\n", document->out);
}
