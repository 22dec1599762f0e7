// Cells laid out as text, Markdown, LaTeX or CSV, with users' text kept as text in each. A Sink
// fills one. Start from all zeros.
#pragma once

#include "harness/support/escape.h"

typedef enum {
    COLUMN_TEXT,
    COLUMN_NUMBER,  // ours, so escaped only for LaTeX; aligns right
    COLUMN_SECTION, // in text and LaTeX it gets a line of its own, whenever it changes
} ColumnKind;

typedef struct {
    GPtrArray *columns;
    GStringChunk *texts;
    guint rows;
    guint next; // the column after the last cell
} Table;

void table_begin_row(Table *table);
// A new heading makes a column, right after the last cell, so a row may leave cells out. Before the
// first row, that is all that happens. Neighbours headed "GROUP\nNAME" share their GROUP in text
// and LaTeX; elsewhere it reads "GROUP NAME".
void table_put(Table *table, const char *heading, ColumnKind kind, const char *text);
// Outside CSV, a column whose cells are all empty is left out.
void table_print(const Table *table, Format format, FILE *out);
void table_clear(Table *table);
