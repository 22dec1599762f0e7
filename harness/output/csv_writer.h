// CSV for programs. One function writes the headings and the rows, so that each column is named
// beside its value. What is unknown, or not finite, is an empty field.
#pragma once

#include "harness/config/config.h"
#include "harness/support/json.h"

typedef struct {
    FILE *out;
    bool headings; // print those in place of the values
    Json *json;    // if set, the values go there instead, with the headings as keys
    int column;
} CsvWriter;

enum { CSV_PLAYERS = 3 }; // that a match has columns for

typedef void CsvRow(CsvWriter *csv, const void *context, int row);

// There is at least one row.
bool csv_write(CsvRow *add_row, const void *context, int rows, FILE *out, Error *error);
void csv_end_row(CsvWriter *csv);

void csv_text(CsvWriter *csv, const char *heading, const char *text);
void csv_count(CsvWriter *csv, const char *heading, uint64_t count, bool known);
void csv_real(CsvWriter *csv, const char *heading, double value, bool known);
// A number if the text is one.
void csv_value(CsvWriter *csv, const char *heading, const char *text);
// HEADING, HEADING_low, HEADING_high
void csv_estimate(CsvWriter *csv, const char *heading, Estimate estimate);
// game, player_1, player_2, player_3, seats
void csv_match(CsvWriter *csv, const Match *match);
