// A table as a `tabular`, which needs no package.
#include "harness/output/escape.h"
#include "harness/output/table_cells.h"

enum { PAGE_LINES = 36 }; // a tabular cannot break across pages, so a long table becomes several

static int shown_between(const int *widths, size_t first, size_t end) {
    int count = 0;
    for (; first < end; first++)
        count += widths[first] != LEFT_OUT;
    return count;
}

static void print_groups(const Table *table, const int *widths, FILE *out) {
    bool grouped = false;
    for (size_t column = 0; column < table->column_count; column++)
        grouped |= widths[column] != LEFT_OUT && group_length(table->cells[column]);
    for (int rules = 0; grouped && rules < 2; rules++) {
        for (size_t column = 0, end; column < table->column_count; column = end) {
            end = group_end(table, column);
            int before = shown_between(widths, 0, column),
                span = shown_between(widths, column, end);
            char group[80];
            snprintf(group, sizeof group, "%s", table->cells[column]);
            group[strcspn(group, "\n")] = '\0';
            if (span && before && !rules)
                fputs(" & ", out);
            if (!span || !group_length(table->cells[column]))
                continue;
            if (rules) {
                fprintf(out, "\\cline{%d-%d}", before + 1, before + span);
            } else {
                fprintf(out, "\\multicolumn{%d}{c}{", span);
                escape_print(group, FORMAT_LATEX, out);
                fputc('}', out);
            }
        }
        fputs(rules ? "\n" : " \\\\\n", out);
    }
}

static void print_row(const Table *table, size_t row, const int *widths, FILE *out) {
    const char *between = "";
    for (size_t column = 0; column < table->column_count; column++)
        if (widths[column] != LEFT_OUT) {
            fputs(between, out);
            escape_print(text_at(table, row, column), FORMAT_LATEX, out);
            between = " & ";
        }
    fputs(" \\\\\n", out);
}

// Returns the first row that it leaves for another page.
static size_t print_page(const Table *table, size_t first, const int *widths, FILE *out) {
    fputs("\\winratetable{\\begin{tabular}{", out);
    for (size_t column = 0; column < table->column_count; column++)
        if (widths[column] != LEFT_OUT)
            fputc(table->kinds[column] == COLUMN_NUMBER ? 'r' : 'l', out);
    fputs("}\n\\hline\n", out);
    print_groups(table, widths, out);
    print_row(table, 0, widths, out);
    fputs("\\hline\n", out);
    size_t row = first;
    for (int lines = 0; row < row_count(table) && lines < PAGE_LINES; row++, lines++) {
        for (size_t column = 0; column < table->column_count; column++)
            if (starts_section(table, row, column, first)) {
                fprintf(out, "\\multicolumn{%d}{l}{\\emph{",
                        shown_between(widths, 0, table->column_count));
                escape_print(cell_at(table, row, column), FORMAT_LATEX, out);
                fputs("}} \\\\\n", out);
                lines++;
            }
        print_row(table, row, widths, out);
    }
    fputs("\\hline\n\\end{tabular}}\n", out);
    return row;
}

void table_print_latex(const Table *table, const int *widths, FILE *out) {
    // With graphicx, a table that is too wide shrinks to fit.
    fputs("\\providecommand{\\winratetable}[1]{\\begin{center}\\ifdefined\\resizebox\\resizebox\n"
          "  {\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{#1}\\else#1\\fi"
          "\\end{center}}\n",
          out);
    size_t row = 1;
    do
        row = print_page(table, row, widths, out);
    while (row < row_count(table));
}
