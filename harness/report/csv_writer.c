#include "harness/report/csv_writer.h"

#include <inttypes.h>
#include <math.h>

#include "harness/format/figure.h"

bool csv_write(CsvRow *add_row, const void *context, int rows, FILE *out, Error *error) {
    CsvWriter csv = {.headings = true};
    add_row(&csv, context, 0);
    csv.headings = false;
    for (int row = 0; row < rows; row++)
        add_row(&csv, context, row);
    return table_finish(&csv.table, FORMAT_CSV, out, error);
}

static void add(CsvWriter *csv, const char *heading, ColumnKind kind, const char *value) {
    if (csv->headings)
        table_column(&csv->table, heading, kind);
    else
        table_cell(&csv->table, "%s", value ? value : "");
}

void csv_text(CsvWriter *csv, const char *heading, const char *text) {
    add(csv, heading, COLUMN_TEXT, text);
}

void csv_count(CsvWriter *csv, const char *heading, uint64_t count, bool known) {
    Figure figure = figure_printf("%" PRIu64, count);
    add(csv, heading, COLUMN_NUMBER, known ? figure.text : NULL);
}

void csv_real(CsvWriter *csv, const char *heading, double value, bool known) {
    Figure figure = figure_printf("%.9g", value + 0.0);
    add(csv, heading, COLUMN_NUMBER, known && isfinite(value) ? figure.text : NULL);
}

void csv_estimate(CsvWriter *csv, const char *heading, Estimate estimate) {
    csv_real(csv, heading, estimate.value, true);
    csv_real(csv, figure_printf("%s_low", heading).text, estimate.interval.low, true);
    csv_real(csv, figure_printf("%s_high", heading).text, estimate.interval.high, true);
}

void csv_match(CsvWriter *csv, const Match *match) {
    csv_text(csv, "game", match->game->spec);
    for (int player = 0; player < MAX_PLAYERS; player++)
        csv_text(csv, figure_printf("player_%d", player + 1).text,
                 player < match->game->players ? match->players[player].label : NULL);
    csv_text(csv, "seats", match->rotate ? "rotate" : "fixed");
}
