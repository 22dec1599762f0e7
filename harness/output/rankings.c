#include "harness/output/rankings.h"

#include <math.h>

#include "harness/output/document.h"
#include "harness/output/match.h"
#include "harness/output/page.h"
#include "harness/results/cross_table.h"
#include "harness/results/phrases.h"
#include "harness/results/scaling.h"

// Up to the first, a cell is a percentage; up to the second, one digit.
enum { MAX_FULL_CROSS = 18, MAX_COMPACT_CROSS = 120, MAX_GAMES_ACROSS = 16 };

static Figure show_margin(double margin) {
    return figure_printf("±%.0f", ceil(margin));
}

// The page tells lists apart by their games alone.
static void write_game(Sink *sink, const Ranking *ranking) {
    sink_text(sink, "game", NULL,
              ranking->by && !sink->for_page ? ranking->whole_name : ranking->name);
    if (ranking->by)
        sink_value(sink, "by", NULL, ranking->by);
    if (sink->shows_games)
        sink_cell(sink, "game", COLUMN_SECTION, "%s", ranking->name);
}

static void write_standing(Sink *sink, const Ranking *ranking, int rank) {
    const Standing *own = &ranking->standings[rank];
    const Rating *rating = &own->rating;
    Estimate think = think_mean(&own->think);
    sink_row(sink);
    write_game(sink, ranking);
    sink_ordinal(sink, sink_key(sink, NULL, "rank"), "rank", rank + 1);
    sink_text(sink, "player", "player", own->label);
    sink_ordinal(sink, NULL, "pool",
                 own->is_rated && ranking->pool_count > 1 ? rating->pool + 1 : 0);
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
    sink_real(sink, sink_key(sink, NULL, "seat_advantage"), NULL,
              ranking->game ? ranking->first_seat.elo : NAN, NULL);
    sink_real(sink, sink_key(sink, NULL, "seat_margin"), NULL,
              ranking->game ? ranking->first_seat.margin : NAN, NULL);
    sink_ordinal(sink, sink_key(sink, NULL, "cycle"), "cycle", own->cycle);
    if (sink->for_page && ranking->game)
        sink_ordinal(sink, "seats", NULL, ranking->game->players);
    sink_end(sink);
}

// NAN where the two have not met.
static double score_against(const Ranking *ranking, int player, int opponent) {
    const HeadToHead *met = cross_table_find(ranking, player, opponent);
    return !met ? NAN : player < opponent ? met->score.value : 1 - met->score.value;
}

static void print_full_cross(Sink *sink, const Ranking *ranking) {
    sink_table(sink, NULL, NULL);
    for (int player = 0; player < ranking->count; player++) {
        sink_row(sink);
        write_game(sink, ranking);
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
    if (ranking->count > MAX_COMPACT_CROSS && !sink->only) {
        document_paragraph(sink, "The cross-table is too wide for text; --format json has it.");
        return;
    }
    double widest = 0;
    for (int i = 0; i < ranking->head_to_head_count; i++) {
        Estimate score = ranking->head_to_heads[i].score;
        widest =
            fmax(widest, fmax(score.value - score.interval.low, score.interval.high - score.value));
    }
    bool full = ranking->count <= MAX_FULL_CROSS || sink->only;
    document_paragraph(sink, "Cross-table: %s each column's rank, in %s±%.0f%s at most).",
                       ranking->game->players == 2 ? "each row's score against"
                                                   : "how often each row is placed ahead of",
                       full ? "percent (" : "tenths (9 is 90% or more; ", ceil(100 * widest),
                       full ? "" : "%");
    (full ? print_full_cross : print_compact_cross)(sink, ranking);
}

static void write_cross_tables(Sink *sink, const Ranking *rankings, int count) {
    sink_table(sink, "cross_table", NULL);
    for (const Ranking *ranking = rankings; ranking < rankings + count; ranking++)
        for (int i = 0; i < ranking->head_to_head_count; i++) {
            const HeadToHead *met = &ranking->head_to_heads[i];
            sink_row(sink);
            write_game(sink, ranking);
            sink_text(sink, "player", NULL, ranking->standings[met->a].label);
            sink_text(sink, "opponent", NULL, ranking->standings[met->b].label);
            sink_count(sink, "games", NULL, met->games);
            match_write_score(sink, met->score);
            sink_end(sink);
        }
    sink_end(sink);
}

static void write_ratings(Sink *sink, const char *key, const Ranking *rankings, int count) {
    sink_table(sink, key, NULL);
    for (int i = 0; i < count; i++)
        for (int rank = 0; rank < rankings[i].count; rank++)
            write_standing(sink, &rankings[i], rank);
    sink_end(sink);
}

static void write_gain(Sink *sink, const char *key, const char *heading, Lead gain,
                       bool is_padded) {
    Estimate elo = {gain.elo, {gain.elo - gain.margin, gain.elo + gain.margin}};
    sink_estimate(sink, key, NULL, elo, NULL);
    if (!isnan(gain.elo))
        sink_cell(sink, heading, COLUMN_NUMBER, "%s%s %s", is_padded ? "≈ " : "",
                  figure_signed(gain.elo, 0).text, show_margin(gain.margin).text);
}

// Steps that no games link with their neighbours are left out.
static void write_steps(Sink *sink, const Ranking *ranking) {
    g_autofree const Standing **arrivals =
        g_new0(const Standing *, ranking->count + ranking->retired);
    for (int rank = 0; rank < ranking->count; rank++)
        arrivals[ranking->standings[rank].arrival] = &ranking->standings[rank];
    for (guint i = 0, ladder = 0; ranking->steps && i < ranking->steps->len; i++) {
        const Step *step = scaling_step(ranking, i);
        const Standing *own = arrivals[step->player];
        Lead gain = scaling_gain(ranking, i, false), mean = scaling_gain(ranking, i, true);
        if (isnan(gain.elo) &&
            (i + 1 == ranking->steps->len || isnan(scaling_gain(ranking, i + 1, false).elo)))
            continue;
        sink_row(sink);
        write_game(sink, ranking);
        sink_count(sink, "ladder", NULL, ladder += isnan(gain.elo));
        sink_text(sink, "player", "player", own->label);
        sink_text(sink, "parameter", NULL, step->unit);
        sink_real(sink, "value", NULL, step->amount, NULL);
        sink_cell(sink, "search", COLUMN_TEXT, "%s=%.15g", step->unit, step->amount);
        sink_real(sink, "elo", NULL, own->rating.elo, NULL);
        sink_real(sink, "margin", NULL, own->rating.margin, NULL);
        write_gain(sink, NULL, "Elo", (Lead){.elo = own->rating.elo, own->rating.margin},
                   own->rating.padded);
        sink_estimate(sink, "seconds_per_move", "time a move", think_mean(&own->think),
                      phrase_think);
        sink_text(sink, "per", isnan(gain.elo) ? NULL : "gain\nper",
                  step_counts_plies(step) ? "ply" : "doubling");
        bool is_padded = own->rating.padded || arrivals[gain.other]->rating.padded;
        write_gain(sink, "gain", "gain\nthis step", gain, is_padded);
        is_padded |= arrivals[mean.other]->rating.padded;
        write_gain(sink, "mean_gain", "gain\non average", mean, is_padded);
        sink_flag(sink, "unbounded", NULL, is_padded);
        sink_end(sink);
    }
}

static void write_scaling(Sink *sink, const Ranking *rankings, int count) {
    sink_table(sink, "scaling", "Elo gained by more search");
    for (int i = 0; i < count; i++)
        write_steps(sink, &rankings[i]);
    sink_end(sink);
}

static void write_seats_and_cycles(Sink *sink, const Ranking *rankings, int count) {
    sink_list(sink, "seat_advantage");
    for (const Ranking *own = rankings; own < rankings + count; own++)
        if (own->pool_count) {
            sink_object(sink, NULL, NULL);
            write_game(sink, own);
            sink_real(sink, "elo", NULL, own->first_seat.elo, NULL);
            sink_real(sink, "margin", NULL, own->first_seat.margin, NULL);
            sink_end(sink);
        }
    sink_end(sink);
    sink_list(sink, "cycles");
    for (const Ranking *own = rankings; own < rankings + count; own++)
        for (guint i = 0; own->cycles && i < own->cycles->len; i++) {
            const GArray *cycle = own->cycles->pdata[i];
            sink_list(sink, NULL);
            for (guint step = 0; step < cycle->len; step++)
                sink_text(sink, NULL, NULL, own->standings[g_array_index(cycle, int, step)].label);
            sink_end(sink);
        }
    sink_end(sink);
}

// The games' names are too long for headings, so they are numbered.
static void print_by_game(Sink *sink, const Ranking *overall, const Ranking *rankings, int count) {
    document_paragraph(sink, "Each game has the same weight. Elo by game:");
    sink_table(sink, NULL, NULL);
    for (int rank = 0; rank < overall->count; rank++) {
        sink_row(sink);
        sink_text(sink, NULL, "player", overall->standings[rank].label);
        for (int game = 0; game < count; game++) {
            const Standing *own = overall_on(overall, rank, game, count);
            sink_cell(sink, figure_printf("%d", game + 1).text, COLUMN_NUMBER, "%s%s%s",
                      own ? figure_signed(own->rating.elo, 0).text : "·", own ? " " : "",
                      own ? show_margin(own->rating.margin).text : "");
        }
        sink_end(sink);
    }
    sink_end(sink);
    for (int game = 0; game < count; game++)
        document_item(sink, figure_printf("%d", game + 1).text, "%s", rankings[game].name);
}

// People get the tables of each ranking in turn, and programs one for them all.
void rankings_write(Sink *sink, const Ranking *rankings, int count, const Ranking *overall) {
    bool ratings = sink_wants(sink, "ratings"), cross = sink_wants(sink, "cross-table");
    if (overall->count && sink_wants(sink, "overall")) {
        document_heading(sink, "Overall ratings");
        write_ratings(sink, "overall", overall, 1);
        if (sink_is_for_people(sink) && !sink->only && count <= MAX_GAMES_ACROSS)
            print_by_game(sink, overall, rankings, count);
    }
    if (count == 0)
        return;
    sink->shows_games = sink->only && count > 1;
    if (!sink_is_for_people(sink) || (sink->only && !cross)) {
        if (ratings)
            write_ratings(sink, "ratings", rankings, count);
        if (sink_wants(sink, "scaling"))
            write_scaling(sink, rankings, count);
        if (sink_is_json(sink))
            write_seats_and_cycles(sink, rankings, count);
        if (cross && !page_pack_cross_tables(sink, rankings, count))
            write_cross_tables(sink, rankings, count);
        return;
    }
    for (const Ranking *own = rankings; own < rankings + count; own++) {
        if (own->count)
            document_heading(sink, "Ratings on %s", own->name);
        if (ratings)
            write_ratings(sink, NULL, own, 1);
        if (own->pool_count && !sink->only)
            document_paragraph(sink, "The first seat is worth %s %s Elo.",
                               figure_signed(own->first_seat.elo, 0).text,
                               show_margin(own->first_seat.margin).text);
        if (cross && own->head_to_head_count)
            print_cross_table(sink, own);
        if (!sink->only)
            write_scaling(sink, own, 1);
    }
}
