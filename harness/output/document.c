#include "harness/output/document.h"

#include <string.h>

enum { TEXT_WIDTH = 110, LABEL_WIDTH = 12 };

// Declares `text`, made of the function's `format` and further arguments.
#define DECLARE_TEXT                                             \
    va_list arguments;                                           \
    va_start(arguments, format);                                 \
    g_autofree char *text = g_strdup_vprintf(format, arguments); \
    va_end(arguments)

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

// `indent` is for plain text.
static void print_line(Sink *sink, char *text, bool is_strong, int indent) {
    bool is_latex = sink->format == FORMAT_LATEX;
    if (sink->format == FORMAT_TEXT) {
        document_wrap(text, indent, TEXT_WIDTH, sink->out);
    } else {
        fputs(!is_strong ? "" : is_latex ? "\\textbf{" : "**", sink->out);
        escape_print(text, sink->format, sink->out);
        fputs(!is_strong ? "" : is_latex ? "}" : "**", sink->out);
    }
    fputc('\n', sink->out);
}

void document_plain(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    if (sink->format == FORMAT_TEXT)
        fputs(text, sink->out);
}

void document_title(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    sink_print_heading(sink, true, text);
}

void document_heading(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    sink_print_heading(sink, false, text);
}

void document_paragraph(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    if (sink_begin_block(sink, BLOCK_OTHER))
        print_line(sink, text, false, 0);
}

void document_strong(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    if (sink_begin_block(sink, BLOCK_OTHER))
        print_line(sink, text, true, 0);
}

void document_lead(Sink *sink, const char *format, ...) {
    DECLARE_TEXT;
    if (sink_begin_block(sink, BLOCK_HEADING))
        print_line(sink, text, true, 0);
}

// Returns the column at which the item's text starts.
static int print_label(Sink *sink, const char *label) {
    if (sink->format == FORMAT_LATEX) {
        fputs(*label ? "\\par\\noindent\\textbf{" : "\\par\\noindent$\\bullet$ ", sink->out);
        escape_print(label, FORMAT_LATEX, sink->out);
        return fputs(*label ? ":} " : "", sink->out);
    }
    if (sink->format == FORMAT_MARKDOWN)
        return fprintf(sink->out, *label ? "- **%s:** " : "- %s", label);
    return *label ? fprintf(sink->out, "  %-*s", LABEL_WIDTH, label) : fprintf(sink->out, "- ");
}

void document_item(Sink *sink, const char *label, const char *format, ...) {
    DECLARE_TEXT;
    if (sink_begin_block(sink, BLOCK_ITEM))
        print_line(sink, text, false, print_label(sink, label));
}

void document_end_list(Sink *sink) {
    sink->last = sink->only ? sink->last : BLOCK_OTHER;
}

// No LaTeX environment can hold any text as it is, and TeX joins plain blanks into one.
static void print_latex_code(char *line, FILE *out) {
    fputs("\\noindent\\texttt{", out);
    while (line) {
        escape_print(strsep(&line, " "), FORMAT_LATEX, out);
        fputs(line ? "\\ " : "", out);
    }
    fputs("}\\par", out);
}

void document_code(Sink *sink, const char *label, const char *format, ...) {
    DECLARE_TEXT;
    if (!sink_begin_block(sink, label ? BLOCK_ITEM : BLOCK_OTHER))
        return;
    bool is_markdown = sink->format == FORMAT_MARKDOWN;
    if (is_markdown && label)
        fprintf(sink->out, "- **%s:**\n  ```\n  ", label);
    else if (is_markdown)
        fputs("```\n", sink->out);
    else if (label)
        print_label(sink, label);
    for (char *rest = text; rest && *rest;) {
        char *line = strsep(&rest, label ? "" : "\n");
        if (sink->format == FORMAT_LATEX)
            print_latex_code(line, sink->out);
        else
            escape_print(line, FORMAT_TEXT, sink->out);
        fputc('\n', sink->out);
    }
    if (is_markdown)
        fputs(label ? "  ```\n" : "```\n", sink->out);
}
