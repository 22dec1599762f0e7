// CSV for programs. One function writes the headings and the rows, so that each column is named
// beside its value. What is unknown, or not finite, is an empty field.
#pragma once

#include "harness/experiment/experiment.h"
#include "harness/format/table.h"

typedef struct {
    Table table;
    bool headings;
} Sheet;

typedef void SheetRow(Sheet *sheet, const void *context, int row);

// There is at least one row.
bool sheet_write(SheetRow *add_row, const void *context, int rows, FILE *out, Error *error);

void sheet_text(Sheet *sheet, const char *heading, const char *text);
void sheet_count(Sheet *sheet, const char *heading, uint64_t count, bool known);
void sheet_real(Sheet *sheet, const char *heading, double value, bool known);
// HEADING, HEADING_low, HEADING_high
void sheet_estimate(Sheet *sheet, const char *heading, Estimate estimate);
// game, player_1, player_2, player_3, seats
void sheet_match(Sheet *sheet, const Match *match);
