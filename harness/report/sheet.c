#include "harness/report/sheet.h"

#include <inttypes.h>
#include <math.h>

#include "harness/format/figure.h"

bool sheet_write(SheetRow *add_row, const void *context, int rows, FILE *out, Error *error) {
    Sheet sheet = {.headings = true};
    add_row(&sheet, context, 0);
    sheet.headings = false;
    for (int row = 0; row < rows; row++)
        add_row(&sheet, context, row);
    return table_finish(&sheet.table, FORMAT_CSV, out, error);
}

static void add(Sheet *sheet, const char *heading, ColumnKind kind, const char *value) {
    if (sheet->headings)
        table_column(&sheet->table, heading, kind);
    else
        table_cell(&sheet->table, "%s", value ? value : "");
}

void sheet_text(Sheet *sheet, const char *heading, const char *text) {
    add(sheet, heading, COLUMN_TEXT, text);
}

void sheet_count(Sheet *sheet, const char *heading, uint64_t count, bool known) {
    Figure figure = figure_printf("%" PRIu64, count);
    add(sheet, heading, COLUMN_NUMBER, known ? figure.text : NULL);
}

void sheet_real(Sheet *sheet, const char *heading, double value, bool known) {
    Figure figure = figure_printf("%.9g", value + 0.0);
    add(sheet, heading, COLUMN_NUMBER, known && isfinite(value) ? figure.text : NULL);
}

void sheet_estimate(Sheet *sheet, const char *heading, Estimate estimate) {
    sheet_real(sheet, heading, estimate.value, true);
    sheet_real(sheet, figure_printf("%s_low", heading).text, estimate.interval.low, true);
    sheet_real(sheet, figure_printf("%s_high", heading).text, estimate.interval.high, true);
}

void sheet_match(Sheet *sheet, const Match *match) {
    sheet_text(sheet, "game", match->game->spec);
    for (int player = 0; player < MAX_PLAYERS; player++)
        sheet_text(sheet, figure_printf("player_%d", player + 1).text,
                   player < match->game->players ? match->players[player].label : NULL);
    sheet_text(sheet, "seats", match->rotate ? "rotate" : "fixed");
}
