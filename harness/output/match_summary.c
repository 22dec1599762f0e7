// One match on its own.
#include <math.h>

#include "harness/output/sections.h"

static void print_players(Document *document, const Result *result) {
    const Game *game = result->match.game;
    const Tally *tally = &result->tally;
    bool trio = game->players > 2; // between two, the wins say it all
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"wins", "draws", "losses", "score", "95% interval",
                                           "game score", "points", "time a move", NULL});
    for (int player = 0; player < game->players; player++) {
        Estimate scores = tally_game_score(tally, player);
        Estimate points = tally_points(tally, player);
        table_cell(&table, "%s", match_label(&result->match, player));
        table_cell(&table, "%s", figure_count(tally->by_player[player].wins).text);
        table_cell(&table, "%s", trio ? figure_count(tally_draws(tally, player)).text : "");
        table_cell(&table, "%s", trio ? figure_count(tally->by_player[player].losses).text : "");
        table_cell(&table, "%s", phrase_score(result_score(result, player)).text);
        table_cell(&table, "%s", phrase_interval(result_score(result, player)).text);
        table_cell(&table, "%s", game->has_scores ? phrase_mean(scores).text : "");
        table_cell(&table, "%s", game->has_points ? phrase_mean(points).text : "");
        table_cell(&table, "%s", phrase_think(&tally->by_player[player].think).text);
    }
    document_table(document, &table);
}

// It comes from the spread of the rounds, so a few equal ones would make it falsely sure.
static Figure superiority_clause(const Result *result, Estimate elo) {
    Sample sample = tally_sample(&result->tally, 0);
    bool undecided = elo.interval.low < 0 && elo.interval.high > 0;
    for (int i = 0; undecided && i < sample.steps; i++)
        if (sample.counts[i] == result->tally.rounds)
            return (Figure){""};
    double superiority = result_superiority(result);
    return figure_printf("; likelihood of superiority %s",
                         superiority > 0.999   ? "over 99.9%"
                         : superiority < 0.001 ? "under 0.1%"
                                               : figure_percent(superiority, 1).text);
}

static void print_strength(Document *document, const Result *result) {
    Sample sample = tally_sample(&result->tally, 0);
    const uint64_t *pairs = sample.counts;
    Estimate elo = result_elo(result);
    if (isnan(elo.value))
        return;
    document_item(document, "Elo", "%s%s", phrase_elo(elo).text,
                  superiority_clause(result, elo).text);
    if (result->match.series->rotate)
        document_item(document, "Pairs", "%s / %s / %s / %s / %s with 0, ½, 1, 1½, 2 points",
                      figure_count(pairs[0]).text, figure_count(pairs[1]).text,
                      figure_count(pairs[2]).text, figure_count(pairs[3]).text,
                      figure_count(pairs[4]).text);
}

static void print_length(Document *document, const Result *result) {
    const Tally *tally = &result->tally;
    int shortest = tally_length(tally, 0).plies, longest = 0;
    for (int i = 0; tally_length(tally, i).games; i++)
        longest = tally_length(tally, i).plies;
    if (longest > 0)
        document_item(document, "Length", "%s plies, from %d to %d",
                      phrase_mean(tally_plies(tally)).text, shortest, longest);
}

void section_match_summary(Document *document, const Report *report, const Result *result) {
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    Figure openings =
        figure_printf(", from %s", figure_counted(match->series->book->count, "opening").text);
    Figure plies = figure_printf(", after %d random %s", match->series->opening_plies,
                                 match->series->opening_plies == 1 ? "ply" : "plies");
    document_paragraph(document, "On %s with %s seats%s%s:", match->game->spec,
                       match->series->rotate ? "rotating" : "fixed",
                       match->series->book->count ? openings.text : "",
                       match->series->opening_plies ? plies.text : "");
    print_players(document, result);
    if (tally->games == 0)
        return;
    print_strength(document, result);
    document_item(document, "Games", "%s, of which %s %s and %s distinct",
                  figure_count(tally->games).text, figure_count(tally->draws).text,
                  tally->players > 2 ? "with tied leaders" : "drawn",
                  figure_count(tally->distinct_games).text);
    if (match->series->rotate && tally->games > tally->disputed)
        document_item(document, "First seat", "scores %s",
                      phrase_score_with_interval(result_score(result, FIRST_SEAT)).text);
    print_length(document, result);
    document_item(document, "Signature", "%s",
                  phrase_signature(report->run.key.version, tally->signature).text);
}
