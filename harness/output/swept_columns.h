// A column for each parameter that an experiment sweeps: game_size, player_1_depth.
#pragma once

#include "harness/output/csv_writer.h"

typedef struct {
    int player; // or NOBODY for the game
    const char *parameter;
    char *heading;
} SweptColumn;

typedef struct {
    SweptColumn *columns;
    int count;
} SweptColumns;

// Destroy them whatever this returns.
bool swept_columns_find(SweptColumns *swept, const Plan *plan, Error *error);
void swept_columns_write(const SweptColumns *swept, const Match *match, CsvWriter *csv);
void swept_columns_destroy(SweptColumns *swept);
