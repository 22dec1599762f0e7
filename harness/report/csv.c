// One row a match, with the same columns for every run.
#include <inttypes.h>

#include "harness/format/table.h"
#include "harness/report/phrases.h"

// One function adds the headings and the rows, so that each column is named beside its value.
typedef struct {
    Table table;
    bool headings;
} Sheet;

static void add(Sheet *sheet, const char *heading, ColumnKind kind, const char *value) {
    if (sheet->headings)
        table_column(&sheet->table, heading, kind);
    else
        table_cell(&sheet->table, "%s", value ? value : "");
}

static void add_count(Sheet *sheet, const char *heading, uint64_t count, bool known) {
    add(sheet, heading, COLUMN_NUMBER, known ? figure_printf("%" PRIu64, count).text : NULL);
}

static void add_real(Sheet *sheet, const char *heading, double value, bool known) {
    add(sheet, heading, COLUMN_NUMBER,
        known && isfinite(value) ? figure_printf("%.9g", value + 0.0).text : NULL);
}

static void add_estimate(Sheet *sheet, const char *heading, Estimate estimate) {
    add_real(sheet, heading, estimate.value, true);
    add_real(sheet, figure_printf("%s_low", heading).text, estimate.interval.low, true);
    add_real(sheet, figure_printf("%s_high", heading).text, estimate.interval.high, true);
}

static void add_means(Sheet *sheet, const char *heading, const Moments *moments, bool known) {
    for (int player = 0; player < MAX_PLAYERS; player++)
        add_real(sheet, figure_printf("%s_%d", heading, player + 1).text,
                 moments_mean(&moments[player]).value, known);
}

static void add_row(Sheet *sheet, const Report *report, const Result *result) {
    const Match *match = result->match;
    const Tally *tally = result->tally;
    const Published *published = &match->published;
    int players = match->game->players;
    add_count(sheet, "run", (uint64_t)report->run.id, true);
    add_count(sheet, "match", (uint64_t)result->number, true);
    add(sheet, "game", COLUMN_TEXT, match->game->spec);
    for (int player = 0; player < MAX_PLAYERS; player++)
        add(sheet, figure_printf("player_%d", player + 1).text, COLUMN_TEXT,
            player < players ? match->players[player].label : NULL);
    add(sheet, "seats", COLUMN_TEXT, match->rotate ? "rotate" : "fixed");
    add_count(sheet, "games", tally->games, true);
    for (int player = 0; player < MAX_PLAYERS; player++)
        add_count(sheet, figure_printf("wins_%d", player + 1).text, tally->wins[player],
                  player < players);
    add_count(sheet, "draws", tally->draws, true);
    add_estimate(sheet, "score", result->scores[0]);
    add(sheet, "verdict", COLUMN_TEXT, phrase_verdict(result->verdict));
    add_estimate(sheet, "elo", result->elo);
    add_real(sheet, "los", result->superiority, true);
    add_real(sheet, "llr", tally->llr, match->has_sprt);
    add(sheet, "sprt_model", COLUMN_TEXT,
        match->has_sprt ? sprt_model_name(match->sprt.model) : NULL);
    add_estimate(sheet, "first_seat", result->first_seat);
    add_estimate(sheet, "mean_plies", result->plies);
    add_count(sheet, "distinct_games", tally->distinct_games, true);
    add_count(sheet, "repeats", result->repeats, true);
    add_count(sheet, "forfeits", result->forfeits, true);
    add_real(sheet, "seconds", tally->seconds, true);
    add_means(sheet, "seconds_per_move", tally->think, true);
    add_means(sheet, "game_score", tally->scores, match->game->has_scores);
    add_means(sheet, "points", tally->points, match->game->has_points);
    add_count(sheet, "published_wins", published->wins, published->given);
    add_count(sheet, "published_games", published->games, published->given);
    add_real(sheet, "published_seconds", published->seconds, published->seconds > 0);
    add_real(sheet, "p", result->reproduction.p, published->given);
    add_real(sheet, "p_adjusted", result->reproduction.adjusted, published->given);
    add(sheet, "signature", COLUMN_TEXT,
        phrase_signature(report->run.version, tally->signature).text);
}

bool report_write_csv(const Report *report, FILE *out, Error *error) {
    Sheet sheet = {.headings = true};
    add_row(&sheet, report, &report->results[0]);
    sheet.headings = false;
    for (int i = 0; i < report->result_count; i++)
        add_row(&sheet, report, &report->results[i]);
    return table_finish(&sheet.table, FORMAT_CSV, out, error);
}
