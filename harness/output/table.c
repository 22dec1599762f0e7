#include "harness/output/table.h"

#include <string.h>

enum { GAP = 2 };
enum { PAGE_LINES = 36 }; // a tabular cannot break across pages, so a long table becomes several

typedef struct {
    const char *heading, *group, *name; // the group is "" for none
    ColumnKind kind;
    GPtrArray *cells; // NULL, or missing at the end, where a row has none
    int width;        // of the widest cell
} Column;

static void column_free(void *column) {
    g_ptr_array_unref(((Column *)column)->cells);
    g_free(column);
}

static Column *find_column(Table *table, const char *heading, ColumnKind kind) {
    if (!table->columns) {
        table->columns = g_ptr_array_new_with_free_func(column_free);
        table->texts = g_string_chunk_new(4096);
    }
    for (guint i = table->next; i < table->columns->len; i++) {
        Column *column = table->columns->pdata[i];
        if (strcmp(column->heading, heading) == 0) {
            table->next = i + 1;
            return column;
        }
    }
    const char *own = g_string_chunk_insert(table->texts, heading), *cut = strchr(own, '\n');
    Column *column = g_new(Column, 1);
    *column = (Column){own, cut ? g_string_chunk_insert_len(table->texts, own, cut - own) : "",
                       cut ? cut + 1 : own, kind, g_ptr_array_new()};
    g_ptr_array_insert(table->columns, (int)table->next++, column);
    return column;
}

void table_begin_row(Table *table) {
    table->rows++;
    table->next = 0;
}

void table_put(Table *table, const char *heading, ColumnKind kind, const char *text) {
    Column *column = find_column(table, heading, kind);
    if (!table->rows || !*text)
        return;
    g_ptr_array_set_size(column->cells, (int)table->rows - 1);
    g_ptr_array_add(column->cells, g_string_chunk_insert(table->texts, text));
    column->kind = kind;
    int width = escape_width(text);
    column->width = MAX(column->width, width);
}

void table_clear(Table *table) {
    g_clear_pointer(&table->columns, g_ptr_array_unref);
    g_clear_pointer(&table->texts, g_string_chunk_free);
    *table = (Table){0};
}

// The columns that one format shows.
typedef struct {
    Column **columns;
    int count, rows;
    const Column *section; // or NULL
    FILE *out;
} Layout;

enum { HEADINGS = -1 }; // as a row

static const char *cell_at(const Column *column, int row) {
    if (row == HEADINGS)
        return column->name;
    const char *cell = (guint)row < column->cells->len ? column->cells->pdata[row] : NULL;
    return cell ? cell : "";
}

// The first column past the group that starts here.
static int group_end(const Layout *layout, int first) {
    const char *group = layout->columns[first]->group;
    int end = first + 1;
    while (*group && end < layout->count && strcmp(group, layout->columns[end]->group) == 0)
        end++;
    return end;
}

static bool has_groups(const Layout *layout) {
    for (int i = 0; i < layout->count; i++)
        if (*layout->columns[i]->group)
            return true;
    return false;
}

// The title of the section that starts at this row, as one does at the `first`; or NULL.
static const char *section_at(const Layout *layout, int row, int first) {
    const char *title = layout->section ? cell_at(layout->section, row) : "";
    return *title && (row == first || strcmp(title, cell_at(layout->section, row - 1)) != 0) ? title
                                                                                             : NULL;
}

static void pad(GString *line, char sign, int count) {
    while (count-- > 0)
        g_string_append_c(line, sign);
}

static void print_line(GString *line, FILE *out) {
    fprintf(out, "%s\n", g_strchomp(line->str));
    g_string_truncate(line, 0);
}

static void append_groups(const Layout *layout, GString *line) {
    for (int first = 0, end; first < layout->count; first = end) {
        const char *group = layout->columns[first]->group;
        int span = 0, width = escape_width(group);
        end = group_end(layout, first);
        for (int i = first; i < end; i++)
            span += layout->columns[i]->width + GAP;
        int dashes = span - GAP - (width + 2);
        if (*group && dashes > 1) {
            pad(line, '-', dashes / 2);
            g_string_append_printf(line, " %s ", group);
            pad(line, '-', dashes - dashes / 2);
            pad(line, ' ', GAP);
        } else {
            g_string_append(line, group);
            pad(line, ' ', MAX(span - width, 1));
        }
    }
}

static void print_text(const Layout *layout) {
    g_autoptr(GString) line = g_string_new(NULL);
    if (has_groups(layout)) {
        append_groups(layout, line);
        print_line(line, layout->out);
    }
    for (int row = HEADINGS; row < layout->rows; row++) {
        const char *section = row == HEADINGS ? NULL : section_at(layout, row, 0);
        if (section) {
            pad(line, '\n', row > 0);
            escape_append(section, FORMAT_TEXT, line);
            print_line(line, layout->out);
        }
        for (int i = 0; i < layout->count; i++) {
            const Column *column = layout->columns[i];
            int spare = column->width - escape_width(cell_at(column, row));
            int before = column->kind == COLUMN_NUMBER ? spare : 0;
            pad(line, ' ', before);
            escape_append(cell_at(column, row), FORMAT_TEXT, line);
            pad(line, ' ', spare - before + GAP);
        }
        print_line(line, layout->out);
    }
}

static void print_markdown(const Layout *layout) {
    for (int row = HEADINGS; row < layout->rows; row++) {
        for (int i = 0; i < layout->count; i++) {
            const Column *column = layout->columns[i];
            bool ours = row != HEADINGS && column->kind == COLUMN_NUMBER;
            fputs("| ", layout->out);
            escape_print(row == HEADINGS ? column->heading : cell_at(column, row),
                         ours ? FORMAT_TEXT : FORMAT_MARKDOWN, layout->out);
            fputc(' ', layout->out);
        }
        for (int i = 0; row == HEADINGS && i < layout->count; i++)
            fprintf(layout->out, "%s|--%c", i ? "" : "|\n",
                    layout->columns[i]->kind == COLUMN_NUMBER ? ':' : '-');
        fputs("|\n", layout->out);
    }
}

static void print_csv(const Layout *layout) {
    for (int row = HEADINGS; row < layout->rows; row++)
        for (int i = 0; i < layout->count; i++) {
            const Column *column = layout->columns[i];
            const char *cell = row == HEADINGS ? column->heading : cell_at(column, row);
            if (row != HEADINGS && column->kind == COLUMN_NUMBER)
                fprintf(layout->out, strchr(cell, ',') ? "\"%s\"" : "%s", cell);
            else
                escape_print(cell, FORMAT_CSV, layout->out);
            fputc(i + 1 < layout->count ? ',' : '\n', layout->out);
        }
}

static void print_latex_groups(const Layout *layout) {
    g_autoptr(GString) rules = g_string_new(NULL);
    for (int first = 0, end; first < layout->count; first = end) {
        end = group_end(layout, first);
        fputs(first ? " & " : "", layout->out);
        if (!*layout->columns[first]->group)
            continue;
        fprintf(layout->out, "\\multicolumn{%d}{c}{", end - first);
        escape_print(layout->columns[first]->group, FORMAT_LATEX, layout->out);
        fputc('}', layout->out);
        g_string_append_printf(rules, "\\cmidrule(lr){%d-%d}", first + 1, end);
    }
    fprintf(layout->out, " \\\\\n%s\n", rules->str);
}

static void print_latex_row(const Layout *layout, int row) {
    for (int i = 0; i < layout->count; i++) {
        fputs(i ? " & " : "", layout->out);
        escape_print(cell_at(layout->columns[i], row), FORMAT_LATEX, layout->out);
    }
    fputs(" \\\\\n", layout->out);
}

// Returns the first row that it leaves for another page.
static int print_latex_page(const Layout *layout, int first) {
    FILE *out = layout->out;
    fputs("\\winratetable{\\begin{tabular}{", out);
    for (int i = 0; i < layout->count; i++)
        fputc(layout->columns[i]->kind == COLUMN_NUMBER ? 'r' : 'l', out);
    fputs("}\n\\toprule\n", out);
    if (has_groups(layout))
        print_latex_groups(layout);
    print_latex_row(layout, HEADINGS);
    fputs("\\midrule\n", out);
    int row = first;
    for (int lines = 0; row < layout->rows && lines < PAGE_LINES; row++, lines++) {
        const char *section = section_at(layout, row, first);
        if (section) {
            fprintf(out, "\\multicolumn{%d}{l}{\\emph{", layout->count);
            escape_print(section, FORMAT_LATEX, out);
            fputs("}} \\\\\n", out);
            lines++;
        }
        print_latex_row(layout, row);
    }
    fputs("\\bottomrule\n\\end{tabular}}\n", out);
    return row;
}

// Without booktabs, its rules are plain ones. With graphicx, a table that is too wide shrinks to
// fit.
static void print_latex(const Layout *layout) {
    fputs("\\providecommand{\\winratetable}[1]{\\begin{center}\\ifdefined\\resizebox\\resizebox\n"
          "  {\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{#1}\\else#1\\fi"
          "\\end{center}}\n"
          "\\ifdefined\\toprule\\else\\def\\toprule{\\noalign{\\hrule}}\\let\\midrule\\toprule\n"
          "  \\let\\bottomrule\\toprule\\def\\cmidrule(#1){\\cline}\\fi % without booktabs\n",
          layout->out);
    int row = 0;
    do
        row = print_latex_page(layout, row);
    while (row < layout->rows);
}

void table_print(const Table *table, Format format, FILE *out) {
    if (!table->columns)
        return;
    g_autoptr(GPtrArray) shown = g_ptr_array_copy(table->columns, NULL, NULL);
    g_ptr_array_set_free_func(shown, NULL);
    Layout layout = {(Column **)shown->pdata, .rows = (int)table->rows, .out = out};
    for (guint i = 0; i < table->columns->len; i++) {
        Column *column = table->columns->pdata[i];
        if (column->kind == COLUMN_SECTION && (format == FORMAT_TEXT || format == FORMAT_LATEX)) {
            layout.section = column;
        } else if (column->cells->len || !table->rows || format == FORMAT_CSV) {
            column->width = MAX(column->width, escape_width(column->name));
            layout.columns[layout.count++] = column;
        }
    }
    (format == FORMAT_CSV        ? print_csv
     : format == FORMAT_MARKDOWN ? print_markdown
     : format == FORMAT_LATEX    ? print_latex
                                 : print_text)(&layout);
}
