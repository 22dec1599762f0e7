#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    COLUMN_TEXT,
    COLUMN_NUMBER,  // ours, so escaped only for LaTeX; aligns right
    COLUMN_SECTION, // in text and LaTeX it gets a line of its own, whenever it changes
} ColumnKind;

typedef struct {
    char **cells; // the headings, then the rows
    ColumnKind *kinds;
    size_t cell_count, capacity, column_count;
    bool out_of_memory;
} Table;
