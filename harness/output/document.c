#include "harness/output/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "harness/output/escape.h"

enum { TEXT_WIDTH = 110, LABEL_WIDTH = 12 };

typedef enum { STYLE_PLAIN, STYLE_TITLE, STYLE_HEADING, STYLE_STRONG } Style;

// What goes before and after a line.
static const char *const markup[][4][2] = {
    [FORMAT_MARKDOWN] = {{"", ""}, {"## ", ""}, {"### ", ""}, {"**", "**"}},
    [FORMAT_LATEX] = {{"", ""},
                      {"\\subsection*{", "}"},
                      {"\\subsubsection*{", "}"},
                      {"\\textbf{", "}"}},
};

static bool is_marked_up(const Document *document) {
    return document->format == FORMAT_MARKDOWN || document->format == FORMAT_LATEX;
}

static void begin_block(Document *document, Block block) {
    bool tight = block == BLOCK_ITEM && document->last == BLOCK_ITEM;
    tight |= document->last == BLOCK_HEADING && block != BLOCK_HEADING && !is_marked_up(document);
    if (document->last != BLOCK_NONE && !tight)
        fputc('\n', document->out);
    document->last = block;
}

void document_wrap(char *text, int indent, int line_width, FILE *out) {
    int column = indent;
    for (char *word; (word = strsep(&text, " "));) {
        int width = escape_width(word);
        if (column > indent && column + 1 + width > line_width)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (column > indent)
            column += fprintf(out, " ");
        escape_print(word, FORMAT_TEXT, out);
        column += width;
    }
}

// `indent` is for text.
static void print_line(Document *document, Style style, int indent, const char *format,
                       va_list arguments) __attribute__((format(printf, 4, 0)));
static void print_line(Document *document, Style style, int indent, const char *format,
                       va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0) {
        document->failed = !error_memory(document->error);
        return;
    }
    if (is_marked_up(document)) {
        fputs(markup[document->format][style][0], document->out);
        escape_print(text, document->format, document->out);
        fputs(markup[document->format][style][1], document->out);
    } else {
        document_wrap(text, indent, TEXT_WIDTH, document->out);
    }
    fputc('\n', document->out);
    free(text);
}

#define PRINT_LINE(style, indent)                           \
    va_list arguments;                                      \
    va_start(arguments, format);                            \
    print_line(document, style, indent, format, arguments); \
    va_end(arguments)

void document_title(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE(STYLE_TITLE, 0);
}

void document_heading(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE(STYLE_HEADING, 0);
}

void document_paragraph(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_OTHER);
    PRINT_LINE(STYLE_PLAIN, 0);
}

void document_strong(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_OTHER);
    PRINT_LINE(STYLE_STRONG, 0);
}

void document_lead(Document *document, const char *format, ...) {
    begin_block(document, BLOCK_HEADING);
    PRINT_LINE(STYLE_STRONG, 0);
}

// Returns the column at which the item's text starts.
static int begin_item(Document *document, const char *label) {
    begin_block(document, BLOCK_ITEM);
    if (document->format == FORMAT_LATEX) {
        fputs(*label ? "\\par\\noindent\\textbf{" : "\\par\\noindent$\\bullet$ ", document->out);
        escape_print(label, FORMAT_LATEX, document->out);
        return fputs(*label ? ":} " : "", document->out);
    }
    if (document->format == FORMAT_MARKDOWN)
        return fprintf(document->out, *label ? "- **%s:** " : "- %s", label);
    return *label ? fprintf(document->out, "  %-*s", LABEL_WIDTH, label)
                  : fprintf(document->out, "- ");
}

void document_item(Document *document, const char *label, const char *format, ...) {
    int indent = begin_item(document, label);
    PRINT_LINE(STYLE_PLAIN, indent);
}

void document_end_list(Document *document) {
    document->last = BLOCK_OTHER;
}

void document_table(Document *document, Table *table) {
    begin_block(document, BLOCK_OTHER);
    document->failed |= !table_finish(table, document->format, document->out, document->error);
}

void document_begin_code(Document *document, const char *label) {
    if (label && document->format != FORMAT_MARKDOWN)
        begin_item(document, label);
    else
        begin_block(document, label ? BLOCK_ITEM : BLOCK_OTHER);
    if (document->format == FORMAT_MARKDOWN && label)
        fprintf(document->out, "- **%s:**\n  ```\n  ", label);
    else if (document->format == FORMAT_MARKDOWN)
        fputs("```\n", document->out);
    if (document->format != FORMAT_LATEX)
        return;
    if (text_begin(&document->code, document->error)) {
        document->own_out = document->out;
        document->out = document->code.out;
    } else {
        document->failed = true;
    }
}

static void print_latex_code(Document *document) {
    char *code = text_finish(&document->code, document->error);
    document->failed |= !code;
    document->out = document->own_out;
    document->own_out = NULL;
    for (char *rest = code; rest && *rest;) {
        fputs("\\noindent\\texttt{", document->out);
        for (char *line = strsep(&rest, "\n"); line;) {
            escape_print(strsep(&line, " "), FORMAT_LATEX, document->out);
            fputs(line ? "\\ " : "", document->out); // TeX joins plain blanks into one
        }
        fputs("}\\par\n", document->out);
    }
    free(code);
}

void document_end_code(Document *document) {
    bool item = document->last == BLOCK_ITEM;
    fputs(item ? "\n" : "", document->out);
    if (document->format == FORMAT_MARKDOWN)
        fputs(item ? "  ```\n" : "```\n", document->out);
    else if (document->own_out)
        print_latex_code(document);
}
