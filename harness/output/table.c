#include "harness/output/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "harness/output/escape.h"
#include "harness/output/table_cells.h"

enum { GAP = 2 };

void table_cell(Table *table, const char *format, ...) {
    if (!table->out_of_memory && table->cell_count == table->capacity) {
        size_t capacity = 2 * table->capacity + 64;
        char **cells = reallocarray(table->cells, capacity, sizeof *cells);
        table->out_of_memory = !cells;
        if (cells) {
            table->cells = cells;
            table->capacity = capacity;
        }
    }
    if (table->out_of_memory)
        return;
    va_list arguments;
    va_start(arguments, format);
    table->out_of_memory = vasprintf(&table->cells[table->cell_count], format, arguments) < 0;
    va_end(arguments);
    table->cell_count += !table->out_of_memory;
}

void table_column(Table *table, const char *heading, ColumnKind kind) {
    ColumnKind *kinds = reallocarray(table->kinds, table->column_count + 1, sizeof *kinds);
    table->out_of_memory |= !kinds;
    if (!kinds)
        return;
    table->kinds = kinds;
    kinds[table->column_count++] = kind;
    table_cell(table, "%s", heading);
}

void table_numbers(Table *table, const char *const *headings) {
    for (; *headings; headings++)
        table_column(table, *headings, COLUMN_NUMBER);
}

static int column_width(const Table *table, size_t column) {
    int width = 0;
    for (size_t row = 1; row < row_count(table); row++) {
        int own = escape_width(text_at(table, row, column));
        width = own > width ? own : width;
    }
    if (width == 0 && row_count(table) > 1)
        return LEFT_OUT;
    int heading = escape_width(text_at(table, 0, column));
    return heading > width ? heading : width;
}

static void print_repeated(char sign, int count, FILE *out) {
    while (count-- > 0)
        fputc(sign, out);
}

// Blanks are owed until something follows them, so no line ends in any.
static void print_groups(const Table *table, const int *widths, FILE *out) {
    int owed = 0;
    bool printed = false;
    for (size_t column = 0, next; column < table->column_count; column = next) {
        const char *heading = table->cells[column];
        int length = group_length(heading), span = 0;
        next = group_end(table, column);
        for (size_t member = column; member < next; member++)
            span += widths[member] == LEFT_OUT ? 0 : widths[member] + GAP;
        if (length && span) {
            int spare = span - GAP - (length + 1);
            fprintf(out, "%*s", owed, "");
            print_repeated('-', spare / 2, out);
            fprintf(out, spare > 1 ? " %.*s " : "%.*s", length - 1, heading);
            print_repeated('-', spare > 1 ? spare - spare / 2 : 0, out);
            owed = spare > 1 ? GAP : span - (length - 1);
            printed = true;
        } else {
            owed += span;
        }
    }
    if (printed)
        fputc('\n', out);
}

static void print_text_row(const Table *table, size_t row, const int *widths, FILE *out) {
    int owed = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        if (widths[column] == LEFT_OUT)
            continue;
        const char *text = text_at(table, row, column);
        int spare = widths[column] - escape_width(text);
        int before = table->kinds[column] == COLUMN_NUMBER ? spare : 0;
        owed += before;
        if (*text) {
            fprintf(out, "%*s", owed, "");
            escape_print(text, FORMAT_TEXT, out);
            owed = 0;
        }
        owed += spare - before + GAP;
    }
    fputc('\n', out);
}

static void print_sections(const Table *table, size_t row, FILE *out) {
    for (size_t column = 0; column < table->column_count; column++) {
        if (!starts_section(table, row, column, 1))
            continue;
        if (row > 1)
            fputc('\n', out);
        escape_print(cell_at(table, row, column), FORMAT_TEXT, out);
        fputc('\n', out);
    }
}

static void print_text(const Table *table, const int *widths, FILE *out) {
    print_groups(table, widths, out);
    for (size_t row = 0; row < row_count(table); row++) {
        if (row > 0)
            print_sections(table, row, out);
        print_text_row(table, row, widths, out);
    }
}

static void print_markdown(const Table *table, const int *widths, FILE *out) {
    for (size_t row = 0; row < row_count(table); row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            if (widths[column] == LEFT_OUT)
                continue;
            fputs("| ", out);
            bool ours = row > 0 && table->kinds[column] == COLUMN_NUMBER;
            escape_print(cell_at(table, row, column), ours ? FORMAT_TEXT : FORMAT_MARKDOWN, out);
            fputc(' ', out);
        }
        for (size_t column = 0; row == 0 && column < table->column_count; column++) {
            fputs(column == 0 ? "|\n" : "", out);
            if (widths[column] != LEFT_OUT)
                fputs(table->kinds[column] == COLUMN_NUMBER ? "|--:" : "|---", out);
        }
        fputs("|\n", out);
    }
}

static void print_csv(const Table *table, FILE *out) {
    for (size_t row = 0; row < row_count(table); row++)
        for (size_t column = 0; column < table->column_count; column++) {
            const char *cell = cell_at(table, row, column);
            if (row > 0 && table->kinds[column] == COLUMN_NUMBER)
                fprintf(out, strchr(cell, ',') ? "\"%s\"" : "%s", cell);
            else
                escape_print(cell, FORMAT_CSV, out);
            fputc(column + 1 < table->column_count ? ',' : '\n', out);
        }
}

bool table_finish(Table *table, Format format, FILE *out, Error *error) {
    int *widths = table->out_of_memory ? NULL : calloc(table->column_count + 1, sizeof *widths);
    bool printable = widths;
    if (printable && table->column_count > 0) {
        for (size_t column = 0; column < table->column_count; column++)
            widths[column] = table->kinds[column] == COLUMN_SECTION && format != FORMAT_MARKDOWN
                                 ? LEFT_OUT
                                 : column_width(table, column);
        if (format == FORMAT_CSV)
            print_csv(table, out);
        else if (format == FORMAT_MARKDOWN)
            print_markdown(table, widths, out);
        else if (format == FORMAT_LATEX)
            table_print_latex(table, widths, out);
        else
            print_text(table, widths, out);
    }
    for (size_t i = 0; i < table->cell_count; i++)
        free(table->cells[i]);
    free(table->cells);
    free(table->kinds);
    free(widths);
    *table = (Table){0};
    return printable || error_memory(error);
}
