#include "harness/output/csv_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/support/escape.h"
#include "harness/support/figure.h"

bool csv_write(CsvRow *add_row, const void *context, int rows, FILE *out, Error *error) {
    CsvWriter csv = {out, .headings = true};
    for (int row = -1; row < rows; row++) {
        add_row(&csv, context, row < 0 ? 0 : row);
        csv_end_row(&csv);
    }
    return !ferror(out) || error_broken(error, "cannot write the CSV: %m");
}

void csv_end_row(CsvWriter *csv) {
    if (csv->json)
        json_end(csv->json);
    else
        fputc('\n', csv->out);
    csv->headings = false;
    csv->column = 0;
}

// Returns whether the value is still to be printed.
static bool begin_field(CsvWriter *csv, const char *heading, bool known) {
    if (csv->json && !known)
        json_null(csv->json, heading);
    if (!csv->json && csv->column++)
        fputc(',', csv->out);
    if (csv->headings)
        escape_print(heading, FORMAT_CSV, csv->out);
    return known && !csv->headings;
}

void csv_text(CsvWriter *csv, const char *heading, const char *text) {
    if (!begin_field(csv, heading, text != NULL))
        return;
    if (csv->json)
        json_string(csv->json, heading, text);
    else
        escape_print(text, FORMAT_CSV, csv->out);
}

void csv_count(CsvWriter *csv, const char *heading, uint64_t count, bool known) {
    if (!begin_field(csv, heading, known))
        return;
    if (csv->json)
        json_unsigned(csv->json, heading, count);
    else
        fprintf(csv->out, "%" PRIu64, count);
}

void csv_real(CsvWriter *csv, const char *heading, double value, bool known) {
    if (!begin_field(csv, heading, known && isfinite(value)))
        return;
    if (csv->json)
        json_real(csv->json, heading, value);
    else
        fprintf(csv->out, "%.9g", value + 0.0);
}

void csv_value(CsvWriter *csv, const char *heading, const char *text) {
    char *end = NULL;
    double number = text && !text[strspn(text, "0123456789+-.e")] ? strtod(text, &end) : 0;
    if (!end || end == text || *end)
        csv_text(csv, heading, text);
    else if (csv->json)
        json_real(csv->json, heading, number);
    else if (begin_field(csv, heading, true))
        fputs(text, csv->out);
}

void csv_estimate(CsvWriter *csv, const char *heading, Estimate estimate) {
    csv_real(csv, heading, estimate.value, true);
    csv_real(csv, figure_printf("%s_low", heading).text, estimate.interval.low, true);
    csv_real(csv, figure_printf("%s_high", heading).text, estimate.interval.high, true);
}

void csv_match(CsvWriter *csv, const Match *match) {
    csv_text(csv, "game", match->game->spec);
    for (int player = 0; player < CSV_PLAYERS; player++)
        csv_text(csv, figure_printf("player_%d", player + 1).text,
                 player < match->game->players ? match_label(match, player) : NULL);
    csv_text(csv, "seats", match->series->rotate ? "rotate" : "fixed");
}
