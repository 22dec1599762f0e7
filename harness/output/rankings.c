#include "harness/output/rankings.h"

#include <math.h>

#include "harness/output/document.h"
#include "harness/output/match.h"
#include "harness/output/page.h"
#include "harness/results/phrases.h"

// Up to the first, a cell is a percentage; up to the second, one digit.
enum { MAX_FULL_CROSS = 18, MAX_COMPACT_CROSS = 120 };

static Figure show_margin(double margin) {
    return figure_printf("±%.0f", ceil(margin));
}

static void write_standing(Sink *sink, const Ranking *ranking, int rank) {
    const Standing *own = &ranking->standings[rank];
    const Rating *rating = &own->rating;
    Estimate think = think_mean(&own->think);
    sink_row(sink);
    sink_text(sink, "game", NULL, ranking->name);
    sink_ordinal(sink, sink_key(sink, NULL, "rank"), "rank", rank + 1);
    sink_text(sink, "player", "player", own->label);
    sink_ordinal(sink, NULL, "pool",
                 standing_has_pool(own) && ranking->pool_count > 1 ? rating->pool + 1 : 0);
    sink_real(sink, "elo", NULL, rating->elo, NULL);
    sink_cell(sink, "Elo", COLUMN_NUMBER, "%s%s", rating->padded ? "≈ " : "",
              figure_signed(rating->elo, 0).text);
    sink_real(sink, "margin", isnan(rating->elo) ? NULL : "margin", rating->margin, show_margin);
    sink_ordinal(sink, "pool", NULL, rating->pool + 1);
    sink_flag(sink, "unbounded", NULL, rating->padded);
    if (own->contends)
        sink_flag(sink, "may_be_best", NULL, own->may_be_best);
    else
        sink_null(sink, sink_key(sink, NULL, "may_be_best"), NULL);
    sink_ordinal(sink, "arrival", NULL, own->arrival + 1);
    sink_count(sink, "games", "games", own->games);
    match_write_score(sink, own->score);
    sink_estimate(sink, sink_key(sink, "seconds_per_move", NULL), "time a move", think,
                  phrase_think);
    sink_real(sink, sink_key(sink, NULL, "seconds_per_move"), NULL, think.value, NULL);
    sink_text(sink, sink_key(sink, NULL, "spec"), NULL, own->spec);
    sink_text(sink, NULL, "may be best", ranking->contenders > 1 && own->may_be_best ? "yes" : "");
    g_autofree char *others =
        own->other_labels ? g_strjoinv(", ", (char **)own->other_labels) : NULL;
    sink_text(sink, NULL, "also called", others);
    sink_list(sink, "other_labels");
    for (const char *const *label = own->other_labels; label && *label; label++)
        sink_text(sink, NULL, NULL, *label);
    sink_end(sink);
    if (sink->for_page)
        sink_ordinal(sink, "seats", NULL, ranking->game->players);
    sink_end(sink);
}

// NAN where the two have not met.
static double score_against(const Ranking *ranking, int player, int opponent) {
    const HeadToHead *met = ranking_head_to_head(ranking, player, opponent);
    return !met ? NAN : player < opponent ? met->score.value : 1 - met->score.value;
}

static void print_full_cross(Sink *sink, const Ranking *ranking) {
    sink_table(sink, NULL, NULL);
    for (int player = 0; player < ranking->count; player++) {
        sink_row(sink);
        sink_ordinal(sink, NULL, "rank", player + 1);
        sink_text(sink, NULL, "player", ranking->standings[player].label);
        for (int opponent = 0; opponent < ranking->count; opponent++) {
            double score = score_against(ranking, player, opponent);
            // Only a clean sweep reads as 0 or 100.
            double percent = score > 0 && score < 1 ? fmin(99, fmax(1, 100 * score)) : 100 * score;
            sink_cell(sink, figure_printf("%d", opponent + 1).text, COLUMN_NUMBER, "%s",
                      isnan(score) ? "·" : figure_printf("%.0f", percent).text);
        }
        sink_end(sink);
    }
    sink_end(sink);
}

static void print_compact_cross(Sink *sink, const Ranking *ranking) {
    g_autoptr(GString) grid = g_string_new("    1");
    for (int rank = 11; rank <= ranking->count; rank += 10)
        g_string_append_printf(grid, "%*s%d", rank == 11 ? 10 : rank <= 101 ? 9 : 8, "", rank);
    for (int player = 0; player < ranking->count; player++) {
        g_string_append_printf(grid, "\n%3d", player + 1);
        for (int opponent = 0; opponent < ranking->count; opponent++) {
            double score = score_against(ranking, player, opponent);
            g_string_append_printf(grid, "%s%c", opponent % 10 ? "" : " ",
                                   isnan(score) ? '.' : '0' + (int)fmin(9, 10 * score + 1e-9));
        }
    }
    document_code(sink, NULL, "%s", grid->str);
}

static void print_cross_table(Sink *sink, const Ranking *ranking) {
    if (ranking->count > MAX_COMPACT_CROSS) {
        document_paragraph(sink, "The cross-table is too wide for text; --format json has it.");
        return;
    }
    double widest = 0;
    for (int i = 0; i < ranking->head_to_head_count; i++) {
        Estimate score = ranking->head_to_heads[i].score;
        widest =
            fmax(widest, fmax(score.value - score.interval.low, score.interval.high - score.value));
    }
    bool full = ranking->count <= MAX_FULL_CROSS;
    document_paragraph(
        sink, "Cross-table: each row's score against each column's rank, in %s±%.0f%s at most).",
        full ? "percent (" : "tenths (9 is 90% or more; ", ceil(100 * widest), full ? "" : "%");
    (full ? print_full_cross : print_compact_cross)(sink, ranking);
}

static void write_cross_tables(Sink *sink, const Ranking *rankings, int count) {
    sink_table(sink, "cross_table", NULL);
    for (const Ranking *ranking = rankings; ranking < rankings + count; ranking++)
        for (int i = 0; i < ranking->head_to_head_count; i++) {
            const HeadToHead *met = &ranking->head_to_heads[i];
            sink_row(sink);
            sink_text(sink, "game", NULL, ranking->name);
            sink_text(sink, "player", NULL, ranking->standings[met->a].label);
            sink_text(sink, "opponent", NULL, ranking->standings[met->b].label);
            sink_count(sink, "games", NULL, met->games);
            match_write_score(sink, met->score);
            sink_end(sink);
        }
    sink_end(sink);
}

static void write_ratings(Sink *sink, const Ranking *rankings, int count) {
    sink_table(sink, "ratings", NULL);
    for (int i = 0; i < count; i++)
        for (int rank = 0; rank < rankings[i].count; rank++)
            write_standing(sink, &rankings[i], rank);
    sink_end(sink);
}

// People get the tables of each ranking in turn, and programs one for them all.
void rankings_write(Sink *sink, const Ranking *rankings, int count) {
    bool ratings = sink_wants(sink, "ratings"), cross = sink_wants(sink, "cross-table");
    if (count == 0 || (!ratings && !cross))
        return;
    if (!sink_is_for_people(sink)) {
        if (ratings)
            write_ratings(sink, rankings, count);
        if (cross && !page_pack_cross_tables(sink, rankings, count))
            write_cross_tables(sink, rankings, count);
        return;
    }
    for (const Ranking *own = rankings; own < rankings + count; own++) {
        if (own->count)
            document_heading(sink, "%s on %s", own->game->players == 2 ? "Ratings" : "Standings",
                             own->name);
        if (ratings)
            write_ratings(sink, own, 1);
        if (cross && own->head_to_head_count)
            print_cross_table(sink, own);
    }
}
