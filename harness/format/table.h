// A table that prints as aligned text, CSV or Markdown, with users' text kept as text in each.
// Start from `Table table = {0};`, add the columns, then the cells row by row.
#pragma once

#include <stdio.h>

#include "engine/error.h"
#include "harness/format/format.h"

typedef enum { COLUMN_TEXT, COLUMN_NUMBER } ColumnKind; // numbers are ours, and align right

typedef struct {
    char **cells; // the headings, then the rows
    ColumnKind *kinds;
    size_t cell_count, capacity, column_count;
    bool out_of_memory;
} Table;

void table_column(Table *table, const char *heading, ColumnKind kind);
void table_cell(Table *table, const char *format, ...) PRINTF_LIKE(2);
// Prints and destroys the table. Fails if memory ran out while it was built.
bool table_finish(Table *table, Format format, FILE *out, Error *error);
