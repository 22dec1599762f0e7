#include "harness/output/matches.h"

#include <math.h>

#include "harness/engines/games.h"
#include "harness/output/match.h"
#include "harness/results/phrases.h"

// Fills `ratings` with those on one game, by label.
static void find_ratings(const Report *report, const Game *game, GHashTable *ratings) {
    g_hash_table_remove_all(ratings);
    for (int i = 0; i < report->ranking_count; i++) {
        const Ranking *ranking = &report->rankings[i];
        for (int rank = ranking->count - 1; ranking->game == game && rank >= 0; rank--)
            g_hash_table_insert(ratings, (char *)ranking->standings[rank].label,
                                &ranking->standings[rank].rating);
    }
}

// The same columns for every run, and then its swept values.
static void write_csv(Sink *sink, const Report *report) {
    static const char *const keys[2][2] = {{"rating_1", "rating_margin_1"},
                                           {"rating_2", "rating_margin_2"}};
    g_autoptr(GArray) swept = swept_columns_find(report->run.plan);
    g_autoptr(GHashTable) ratings = g_hash_table_new(g_str_hash, g_str_equal);
    sink->seats = plan_most_seats(report->run.plan);
    sink_table(sink, NULL, NULL);
    for (int i = 0; i < report->result_count; i++) {
        const Match *match = &report->results[i].match;
        if (i == 0 || match->game != report->results[i - 1].match.game)
            find_ratings(report, match->game, ratings);
        sink_row(sink);
        match_write(sink, report, &report->results[i]);
        for (int player = 0; player < 2; player++) {
            const Rating *rating = g_hash_table_lookup(ratings, match_label(match, player));
            bool is_rated = rating && !isnan(rating->elo);
            sink_real(sink, keys[player][0], NULL, is_rated ? rating->elo : NAN, NULL);
            sink_real(sink, keys[player][1], NULL, is_rated ? rating->margin : NAN, NULL);
        }
        swept_columns_write(sink, swept, match);
        sink_end(sink);
    }
    sink_end(sink);
}

static void write_row_name(Sink *sink, const Result *result) {
    sink_ordinal(sink, "match", "#", result->match.number);
    match_write_name(sink, &result->match, match_side(sink, result));
}

static void write_points(Sink *sink, G_GNUC_UNUSED const Report *report, const Result *result) {
    write_row_name(sink, result);
    match_write_means(sink, result, MEAN_GAME_SCORE);
    match_write_means(sink, result, MEAN_POINTS);
}

static void write_places(Sink *sink, G_GNUC_UNUSED const Report *report, const Result *result) {
    write_row_name(sink, result);
    match_write_means(sink, result, MEAN_PLACE);
}

static void write_play(Sink *sink, G_GNUC_UNUSED const Report *report, const Result *result) {
    write_row_name(sink, result);
    sink_estimate(sink, NULL, "first seat scores", result_score(result, FIRST_SEAT),
                  phrase_score_with_interval);
    sink_estimate(sink, NULL, result->match.game->type == &referee_game_type ? NULL : "plies",
                  tally_plies(&result->tally), phrase_mean);
    match_write_means(sink, result, MEAN_THINK);
}

// People find the published rows in a table of their own.
static void write_rows(Sink *sink, const Report *report, const char *title, int limit,
                       void (*write)(Sink *, const Report *, const Result *)) {
    sink_table(sink, "matches", title);
    for (int i = 0; i < report->result_count; i++) {
        const Match *match = &report->results[i].match;
        if ((sink_is_for_people(sink) && !sink->only && match->series->published.given) ||
            limit-- <= 0 || (write == write_places && match->game->players == 2) ||
            (write == write_points && !match->game->has_scores && !match->game->has_points))
            continue;
        sink_row(sink);
        write(sink, report, &report->results[i]);
        sink_end(sink);
    }
    sink_end(sink);
}

// It comes from the spread of the rounds, so a few equal ones would make it falsely sure.
static Figure superiority_clause(const Result *result, Estimate elo) {
    Sample sample = tally_ahead(&result->tally, 0, 1);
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

static void print_facts(Sink *sink, const Report *report, const Result *result) {
    const Tally *tally = &result->tally;
    bool rotate = result->match.series->rotate;
    Sample pairs = tally_sample(tally, 0);
    Estimate elo = result_elo(result);
    if (!isnan(elo.value))
        document_item(sink, "Elo", "%s%s%s", phrase_elo(elo).text,
                      tally->players > 2 ? " for the first over the second" : "",
                      superiority_clause(result, elo).text);
    if (!isnan(elo.value) && rotate && tally->players == 2)
        document_item(sink, "Pairs", "%s / %s / %s / %s / %s with 0, ½, 1, 1½, 2 points",
                      figure_count(pairs.counts[0]).text, figure_count(pairs.counts[1]).text,
                      figure_count(pairs.counts[2]).text, figure_count(pairs.counts[3]).text,
                      figure_count(pairs.counts[4]).text);
    document_item(sink, "Games", "%s, of which %s %s and %s distinct",
                  figure_count(tally->games).text, figure_count(tally->draws).text,
                  tally->players > 2 ? "with tied leaders" : "drawn",
                  figure_count(tally->distinct_games).text);
    if (rotate && tally->games > tally->disputed)
        document_item(sink, "First seat", "scores %s",
                      phrase_score_with_interval(result_score(result, FIRST_SEAT)).text);
    int longest = 0;
    for (int i = 0; tally_length(tally, i).games; i++)
        longest = tally_length(tally, i).plies;
    if (longest > 0)
        document_item(sink, "Length", "%s plies, from %d to %d",
                      phrase_mean(tally_plies(tally)).text, tally_length(tally, 0).plies, longest);
    document_item(sink, "Signature", "%s",
                  phrase_signature(report->run.key.version, tally->signature).text);
}

static void print_lone_match(Sink *sink, const Report *report, const Result *result) {
    const Series *series = result->match.series;
    const Tally *tally = &result->tally;
    Figure openings =
        figure_printf(", from %s", figure_counted(series->book->count, "opening").text);
    Figure plies = figure_printf(", after %d random %s", series->opening_plies,
                                 series->opening_plies == 1 ? "ply" : "plies");
    document_paragraph(sink, "On %s with %s seats%s%s:", result->match.game->spec,
                       series->rotate ? "rotating" : "fixed",
                       series->book->count ? openings.text : "",
                       series->opening_plies ? plies.text : "");
    sink_table(sink, NULL, NULL);
    for (int player = 0; player < tally->players; player++) {
        sink_row(sink);
        sink_text(sink, NULL, "player", match_label(&result->match, player));
        sink_count(sink, NULL, "wins", tally->by_player[player].wins);
        if (tally->players > 2) { // between two, the wins say it all
            sink_count(sink, NULL, "draws", tally_draws(tally, player));
            sink_count(sink, NULL, "losses", tally->by_player[player].losses);
        }
        match_write_score(sink, result_score(result, player));
        match_write_player(sink, result, player);
        sink_end(sink);
    }
    sink_end(sink);
    if (tally->games)
        print_facts(sink, report, result);
}

void matches_write_unlisted(Sink *sink, int count) {
    if (count > 0)
        document_paragraph(sink, "Not listed here: %s; see --format csv or json.",
                           figure_counted((uint64_t)count, "match").text);
}

static void print_matches(Sink *sink, const Report *report) {
    int count = 0;
    for (int i = 0; i < report->result_count; i++)
        count += !report->results[i].match.series->published.given;
    if (count == 1 && report->result_count == 1) {
        print_lone_match(sink, report, report->results);
        return;
    }
    // Where ratings sum up a long list, its first rows would add nothing.
    int limit = count > MAX_LISTED_ROWS && report->ranking_count ? 0 : MAX_LISTED_ROWS;
    write_rows(sink, report, "Matches", limit, match_write);
    write_rows(sink, report, "Mean places", limit, write_places);
    write_rows(sink, report, "Mean scores within the game", limit, write_points);
    write_rows(sink, report, "Seats, length and cost", limit, write_play);
    matches_write_unlisted(sink, count - limit);
}

void matches_write(Sink *sink, const Report *report) {
    if (sink_is_json(sink) || (sink->only && sink->format != FORMAT_CSV))
        write_rows(sink, report, NULL, MAX_MATCHES, match_write);
    else if (sink->format == FORMAT_CSV)
        write_csv(sink, report);
    else if ((report->games || !report->findings) && !plan_chooses(report->run.plan))
        print_matches(sink, report);
}

void matches_write_forfeits(Sink *sink, const Report *report) {
    g_autofree char *replay = NULL;
    int rows = 0;
    sink_table(sink, NULL, "Forfeits");
    for (int i = 0; i < report_judged_count(report) && rows < MAX_LISTED_ROWS; i++) {
        const Result *result = &report->results[i];
        replay = replay ? replay : report_replay(report, result, result->tally.first_forfeit);
        for (int player = 0; result->tally.forfeits && player < result->tally.players; player++) {
            uint64_t all = 0;
            for (Termination kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
                all += tally_forfeits(&result->tally, player, kind);
            if (!all)
                continue;
            rows++;
            sink_row(sink);
            sink_ordinal(sink, "match", "#", result->match.number);
            sink_text(sink, "player", "player", match_label(&result->match, player));
            match_write_forfeits(sink, &result->tally, player);
            sink_end(sink);
        }
    }
    sink_end(sink);
    if (rows)
        document_code(sink, "The first", "%s", replay);
}

static void write_published_row(Sink *sink, const Result *result, bool shows_games,
                                bool only_wins) {
    static const char *const verdicts[] = {"", "consistent with", "TOO FEW GAMES", "DIFFERS FROM"};
    const Published *published = &result->match.series->published;
    const Judgement *judgement = result->judgement;
    const Tally *tally = &result->tally;
    Interval range = judgement->published_rate.interval;
    int decimals = range.high - range.low < 0.1;
    sink_row(sink);
    sink_ordinal(sink, NULL, "#", result->match.number);
    sink_cell(sink, "game", COLUMN_SECTION, "%s", result->match.game->spec);
    sink_text(sink, NULL, "first", match_label(&result->match, 0));
    sink_text(sink, NULL, "second", match_label(&result->match, 1));
    sink_count_if(sink, NULL, "our\ngames", tally->games, shows_games);
    sink_estimate(sink, NULL, "our\nrate", judgement->win_rate, phrase_score);
    sink_estimate(sink, NULL, "our\ninterval", judgement->win_rate, phrase_interval);
    sink_real(sink, NULL, "our\ntime", tally->seconds / (double)tally->games, figure_seconds);
    sink_text(sink, NULL, "verdict",
              !judgement->check_count    ? ""
              : !tally->complete         ? "UNFINISHED"
              : !result_is_whole(result) ? "FORFEITED"
                                         : verdicts[judgement->checks[0].verdict]); // the first
    sink_cell(sink, only_wins ? "published\nwins" : "published\nresult", COLUMN_NUMBER, "%s%s%s",
              phrase_published(published).text, published->kind == PUBLISHED_SCORE ? " of " : "/",
              figure_count(published->games).text);
    sink_cell(sink, "published\nrate", COLUMN_NUMBER, "%s",
              figure_percent(judgement->published_rate.value, decimals).text);
    sink_cell(sink, "published\nrange", COLUMN_NUMBER, "%s",
              figure_percent_range(range.low, range.high, decimals).text);
    sink_real(sink, NULL, "published\ntime",
              published->seconds > 0 ? published->seconds / (double)published->games : NAN,
              figure_seconds);
    sink_real(sink, NULL, "p", judgement->reproduction.p, figure_p);
    sink_real(sink, NULL, "Holm p", judgement->reproduction.adjusted, figure_p);
    sink_end(sink);
}

void matches_write_published(Sink *sink, const Report *report) {
    uint64_t rows = 0, common = 0; // the games of every row, if they are the same
    bool timed = false, paired = false, scored = false, drawn = false;
    for (const Result *own = report->results; own < report->results + report->result_count; own++) {
        const Published *published = &own->match.series->published;
        if (!published->given)
            continue;
        common = rows++ == 0 || own->tally.games == common ? own->tally.games : 0;
        timed |= published->seconds > 0;
        paired |= own->match.series->rotate;
        scored |= published->kind != PUBLISHED_WINS;
        drawn |= published->kind != PUBLISHED_WINS && (published->draws || own->tally.draws);
    }
    if (rows == 0)
        return;
    sink->csv_as_shown = true; // the record of a match has these for programs
    document_heading(
        sink, "%s the first player %s%s%s", drawn ? "What" : "How often", paired ? "named " : "",
        drawn ? "scores" : "wins",
        common ? figure_printf(", in %s a row", figure_counted(common, "game").text).text : "");
    sink_table(sink, NULL, NULL);
    for (int i = 0; i < report->result_count; i++)
        if (report->results[i].match.series->published.given)
            write_published_row(sink, &report->results[i], !common, !scored);
    sink_end(sink);
    const Result *closest = report_closest_to_failing(report);
    if (closest)
        document_paragraph(
            sink, "Of the consistent rows, row %d is the closest to failing: its Holm p is %s.",
            closest->match.number, figure_p(closest->judgement->reproduction.adjusted).text);
    if (drawn)
        document_item(sink, "rate",
                      "a draw (d) counts half a win, unless the source gives only wins");
    document_item(sink, "range",
                  "the rates that the published count cannot exclude: its 95%% interval");
    document_item(
        sink, "time", "per game%s",
        timed ? ", since the game counts differ; the published time is from another machine" : "");
    document_item(sink, "p", "Fisher's exact test of the two counts%s",
                  paired ? ", allowing for pairs" : "");
    document_item(sink, "Holm p", "p after Holm's correction for %s; a row differs at 0.05 or less",
                  figure_counted(rows, "row").text);
}
