// What the printers of a table share.
#pragma once

#include <stdio.h>
#include <string.h>

#include "harness/output/table_data.h"

enum { LEFT_OUT = -1 }; // in place of a column's width

static inline size_t row_count(const Table *table) {
    return table->column_count ? table->cell_count / table->column_count : 0;
}

// Row 0 holds the headings.
static inline const char *cell_at(const Table *table, size_t row, size_t column) {
    return table->cells[row * table->column_count + column];
}

static inline int group_length(const char *heading) {
    const char *end = strchr(heading, '\n');
    return end ? (int)(end - heading) + 1 : 0;
}

static inline const char *text_at(const Table *table, size_t row, size_t column) {
    const char *cell = cell_at(table, row, column);
    return row == 0 ? cell + group_length(cell) : cell;
}

// The first column past the group that starts here.
static inline size_t group_end(const Table *table, size_t column) {
    const char *heading = table->cells[column];
    size_t length = (size_t)group_length(heading);
    while (++column < table->column_count && length &&
           strncmp(heading, table->cells[column], length) == 0)
        continue;
    return column;
}

// Whether a row shows this cell as a section's title; the `first` row of a table always does.
static inline bool starts_section(const Table *table, size_t row, size_t column, size_t first) {
    const char *title = cell_at(table, row, column);
    return table->kinds[column] == COLUMN_SECTION && *title &&
           (row == first || strcmp(title, cell_at(table, row - 1, column)) != 0);
}

void table_print_latex(const Table *table, const int *widths, FILE *out);
