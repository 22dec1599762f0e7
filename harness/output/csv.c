// One row a match, with the same columns for every run and then its swept values.
#include <math.h>

#include "harness/output/swept_columns.h"
#include "harness/results/phrases.h"

typedef struct {
    const Report *report;
    SweptColumns swept;
} CsvRows;

static Estimate think_of(const Tally *tally, int player) {
    return moments_mean(&tally->by_player[player].think);
}

static void add_means(CsvWriter *csv, const char *heading, Estimate (*mean)(const Tally *, int),
                      const Tally *tally, bool known) {
    for (int player = 0; player < CSV_PLAYERS; player++)
        csv_real(csv, figure_printf("%s_%d", heading, player + 1).text,
                 player < tally->players ? mean(tally, player).value : NAN, known);
}

static Rating rating_of(const Report *report, const Game *game, const char *label) {
    for (const Ranking *ranking = report->rankings;
         ranking < report->rankings + report->ranking_count; ranking++)
        for (int i = 0; ranking->game == game && i < ranking->count; i++)
            if (strcmp(ranking->standings[i].label, label) == 0)
                return ranking->standings[i].rating;
    return (Rating){.elo = NAN};
}

static void add_ratings(CsvWriter *csv, const Report *report, const Match *match) {
    for (int player = 0; player < 2; player++) {
        Rating rating = rating_of(report, match->game, match_label(match, player));
        csv_real(csv, figure_printf("rating_%d", player + 1).text, rating.elo, true);
        csv_real(csv, figure_printf("rating_margin_%d", player + 1).text, rating.margin,
                 !isnan(rating.elo));
    }
}

static void add_row(CsvWriter *csv, const void *context, int row) {
    const CsvRows *rows = context;
    const Report *report = rows->report;
    const Result *result = &report->results[row];
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    const Published *published = &match->series->published;
    Significance test = published->given ? result->judgement->reproduction : (Significance){0};
    int players = match->game->players;
    csv_count(csv, "run", (uint64_t)report->run.id, true);
    csv_count(csv, "match", (uint64_t)result->match.number, true);
    csv_match(csv, match);
    csv_count(csv, "games", tally->games, true);
    for (int player = 0; player < CSV_PLAYERS; player++)
        csv_count(csv, figure_printf("wins_%d", player + 1).text,
                  player < players ? tally->by_player[player].wins : 0, player < players);
    csv_count(csv, "draws", tally->draws, true);
    csv_estimate(csv, "score", result_score(result, 0));
    csv_text(csv, "verdict", phrase_verdict(result_verdict(result)));
    csv_estimate(csv, "elo", result_elo(result));
    csv_real(csv, "los", result_superiority(result), true);
    csv_real(csv, "llr", tally_judged(tally).llr, match->series->has_sprt);
    csv_text(csv, "sprt_model",
             match->series->has_sprt ? sprt_model_name(match->series->sprt.model) : NULL);
    csv_estimate(csv, "first_seat", result_score(result, FIRST_SEAT));
    csv_estimate(csv, "mean_plies", tally_plies(&result->tally));
    csv_count(csv, "distinct_games", tally->distinct_games, true);
    csv_count(csv, "repeats", tally_repeated_games(&result->tally), true);
    csv_count(csv, "forfeits", result->tally.forfeits, true);
    csv_real(csv, "seconds", tally->seconds, true);
    add_means(csv, "seconds_per_move", think_of, tally, true);
    add_means(csv, "game_score", tally_game_score, tally, match->game->has_scores);
    add_means(csv, "points", tally_points, tally, match->game->has_points);
    csv_count(csv, "published_wins", published->wins, published->given);
    csv_count(csv, "published_games", published->games, published->given);
    csv_real(csv, "published_seconds", published->seconds, published->seconds > 0);
    csv_real(csv, "p", test.p, published->given);
    csv_real(csv, "p_adjusted", test.adjusted, published->given);
    csv_text(csv, "signature", phrase_signature(report->run.key.version, tally->signature).text);
    csv_count(csv, "published_draws", published->draws,
              published->kind == PUBLISHED_WINS_AND_DRAWS);
    csv_real(csv, "published_score", published->score, published->kind == PUBLISHED_SCORE);
    add_ratings(csv, report, match);
    swept_columns_write(&rows->swept, match, csv);
}

bool report_write_csv(const Report *report, FILE *out, Error *error) {
    CsvRows rows = {report};
    bool ok = swept_columns_find(&rows.swept, report->run.plan, error) &&
              csv_write(add_row, &rows, report->result_count, out, error);
    swept_columns_destroy(&rows.swept);
    return ok;
}
