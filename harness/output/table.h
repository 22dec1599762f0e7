// A table that prints as text, CSV, Markdown or LaTeX, with users' text kept as text in each.
// Start from `Table table = {0};`, add the columns, then the cells row by row.
#pragma once

#include <stdio.h>

#include "engine/base/error.h"
#include "harness/output/format.h"
#include "harness/output/table_data.h"

// Neighbours headed "GROUP\nNAME" share their GROUP in text and LaTeX; else it is "GROUP NAME".
void table_column(Table *table, const char *heading, ColumnKind kind);
// Columns of numbers; the headings end in NULL.
void table_numbers(Table *table, const char *const *headings);
void table_cell(Table *table, const char *format, ...) PRINTF_LIKE(2);
// Prints and destroys the table. Fails if memory ran out while it was built.
// Outside CSV, a column whose cells are all empty is left out.
bool table_finish(Table *table, Format format, FILE *out, Error *error);
