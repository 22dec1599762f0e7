// One row a match, with the same columns for every run.
#include "harness/report/phrases.h"
#include "harness/report/sheet.h"

static void add_means(Sheet *sheet, const char *heading, const Moments *moments, bool known) {
    for (int player = 0; player < MAX_PLAYERS; player++)
        sheet_real(sheet, figure_printf("%s_%d", heading, player + 1).text,
                   moments_mean(&moments[player]).value, known);
}

static void add_row(Sheet *sheet, const void *context, int row) {
    const Report *report = context;
    const Result *result = &report->results[row];
    const Match *match = result->match;
    const Tally *tally = result->tally;
    const Published *published = &match->published;
    int players = match->game->players;
    sheet_count(sheet, "run", (uint64_t)report->run.id, true);
    sheet_count(sheet, "match", (uint64_t)result->number, true);
    sheet_match(sheet, match);
    sheet_count(sheet, "games", tally->games, true);
    for (int player = 0; player < MAX_PLAYERS; player++)
        sheet_count(sheet, figure_printf("wins_%d", player + 1).text, tally->wins[player],
                    player < players);
    sheet_count(sheet, "draws", tally->draws, true);
    sheet_estimate(sheet, "score", result->scores[0]);
    sheet_text(sheet, "verdict", phrase_verdict(result->verdict));
    sheet_estimate(sheet, "elo", result->elo);
    sheet_real(sheet, "los", result->superiority, true);
    sheet_real(sheet, "llr", tally->llr, match->has_sprt);
    sheet_text(sheet, "sprt_model", match->has_sprt ? sprt_model_name(match->sprt.model) : NULL);
    sheet_estimate(sheet, "first_seat", result->first_seat);
    sheet_estimate(sheet, "mean_plies", result->plies);
    sheet_count(sheet, "distinct_games", tally->distinct_games, true);
    sheet_count(sheet, "repeats", result->repeats, true);
    sheet_count(sheet, "forfeits", result->forfeits, true);
    sheet_real(sheet, "seconds", tally->seconds, true);
    add_means(sheet, "seconds_per_move", tally->think, true);
    add_means(sheet, "game_score", tally->scores, match->game->has_scores);
    add_means(sheet, "points", tally->points, match->game->has_points);
    sheet_count(sheet, "published_wins", published->wins, published->given);
    sheet_count(sheet, "published_games", published->games, published->given);
    sheet_real(sheet, "published_seconds", published->seconds, published->seconds > 0);
    sheet_real(sheet, "p", result->reproduction.p, published->given);
    sheet_real(sheet, "p_adjusted", result->reproduction.adjusted, published->given);
    sheet_text(sheet, "signature", phrase_signature(report->run.version, tally->signature).text);
}

bool report_write_csv(const Report *report, FILE *out, Error *error) {
    return sheet_write(add_row, report, report->result_count, out, error);
}
