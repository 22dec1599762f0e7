#include "harness/output/page.h"

#include <inttypes.h>
#include <math.h>

#include "harness/output/board.h"
#include "harness/output/match.h"
#include "harness/plan/seating.h"
#include "harness/play/replay.h"

enum { MAX_SAMPLED_MATCHES = 6, MAX_UNPACKED = 500 };

extern const char embedded_page_html[], embedded_page_css[], embedded_charts_js[],
    embedded_results_js[], embedded_trends_js[], embedded_games_js[], embedded_page_js[];

typedef struct {
    Sink *sink;
    const Match *match;
} GameWriter;

// The cells that differ from the picture before: [cell, glyph, piece, ground, marked, number].
static void write_picture(Sink *sink, const Game *game, const State *state, Picture *before) {
    Picture picture = {0};
    game->ops->draw(game, state, &picture);
    sink_text(sink, "note", NULL, picture.note);
    sink_list(sink, "cells");
    for (int cell = 0; cell < game->cells; cell++) {
        if (memcmp(&picture.cells[cell], &before->cells[cell], sizeof *picture.cells) == 0)
            continue;
        sink_list(sink, NULL);
        sink_count(sink, NULL, NULL, (uint64_t)cell);
        sink_text(sink, NULL, NULL, (char[]){picture.cells[cell].glyph, '\0'});
        sink_count(sink, NULL, NULL, picture.cells[cell].piece);
        sink_count(sink, NULL, NULL, picture.cells[cell].ground);
        sink_count(sink, NULL, NULL, picture.cells[cell].marked);
        if (*picture.cells[cell].number)
            sink_text(sink, NULL, NULL, picture.cells[cell].number);
        sink_end(sink);
    }
    sink_end(sink);
    *before = picture;
}

// A game without rules has no replay and no board, so its frames hold only the moves.
static void write_frames(Sink *sink, const Game *game, const MoveLog *log, LiveGame *replay) {
    int plies = replay ? live_game_rewind(replay) : log->count;
    Picture picture = {0};
    sink_list(sink, "frames");
    for (int ply = 0; ply <= plies && ply <= log->count; ply++) {
        int to_move = ply < log->count ? log->moves[ply].seat : NOBODY;
        if (replay && ply)
            live_game_step(replay);
        sink_object(sink, NULL, NULL);
        sink_text(sink, "move", NULL, ply ? log->moves[ply - 1].move : NULL);
        sink_real(sink, "to_move", NULL, replay ? replay->state.to_move : to_move, NULL);
        if (replay)
            write_picture(sink, game, &replay->state, &picture);
        sink_end(sink);
    }
    sink_end(sink);
}

static void write_seats(Sink *sink, const Match *match, const GameRecord *record) {
    const Game *game = match->game;
    int parts[MAX_SEATS];
    result_split_point(&record->result, game->players, parts);
    sink_list(sink, "seats");
    for (int seat = 0; seat < game->players; seat++) {
        sink_object(sink, NULL, NULL);
        sink_text(sink, "name", NULL, game->seat_names[seat]);
        sink_text(sink, "player", NULL,
                  match_label(match, seating_player(match, record->number, seat)));
        sink_ordinal(sink, "place", NULL, record->result.seats[seat].place);
        sink_flag(sink, "leads", NULL, parts[seat] > 0);
        sink_real(sink, "score", NULL,
                  game->has_scores ? (double)record->result.seats[seat].score : NAN, NULL);
        sink_end(sink);
    }
    sink_end(sink);
}

static bool write_game(void *context, const GameRecord *record, Error *error) {
    Sink *sink = ((GameWriter *)context)->sink;
    const Match *match = ((GameWriter *)context)->match;
    const Game *game = match->game;
    LiveGame boards, *replay = game_has_rules(game) ? &boards : NULL;
    MoveLog log;
    if (!move_log_read(&log, record, error) ||
        (replay && !replay_game(game, record, replay, error))) {
        move_log_destroy(&log);
        error->kind = ERROR_BROKEN;
        return error_at(error, "stored game %s of match %d", figure_count(record->number).text,
                        match->number);
    }
    sink_object(sink, NULL, NULL);
    sink_ordinal(sink, "match", NULL, match->number);
    sink_count(sink, "number", NULL, record->number);
    sink_text(sink, "game", NULL, game->spec);
    sink_real(sink, "columns", NULL, game->columns, NULL);
    sink_real(sink, "rows", NULL, game->rows, NULL);
    sink_real(sink, "layers", NULL, replay ? game->layers : 0, NULL);
    sink_flag(sink, "lettered_rows", NULL, game->has_lettered_rows);
    sink_flag(sink, "hex_board", NULL, game->has_hex_board);
    sink_real(sink, "winner", NULL, record->result.winner, NULL);
    sink_text(sink, "termination", NULL, record_termination(record));
    sink_flag(sink, "forfeited", NULL, record_forfeiter(record) != NOBODY);
    write_seats(sink, match, record);
    write_frames(sink, game, &log, replay);
    move_log_write(sink, &log);
    sink_end(sink);
    move_log_destroy(&log);
    return true;
}

static bool write_games(const Page *page, FILE *out, Error *error) {
    g_auto(Sink) sink = {FORMAT_JSON, out};
    sink_list(&sink, NULL);
    for (guint i = 0; page->games && i < page->games->len; i++) {
        PageGame game = g_array_index(page->games, PageGame, i);
        if (!store_visit_games(page->store, page->run, game.match->number, game.number, game.number,
                               write_game, &(GameWriter){&sink, game.match}, error))
            return false;
    }
    sink_end(&sink);
    return true;
}

// A win and a loss, where there are both.
static void add_samples(GArray *games, const Result *result) {
    const Tally *tally = &result->tally;
    const uint64_t numbers[] = {tally->first_win, tally->first_loss, tally->first_draw};
    guint end = games->len + 2;
    for (size_t i = 0; i < COUNT_OF(numbers) && games->len < end; i++)
        if (numbers[i])
            g_array_append_vals(games, &(PageGame){&result->match, numbers[i]}, 1);
}

GArray *page_sample_games(const Report *report) {
    GArray *games = g_array_new(false, false, sizeof(PageGame));
    int stride = (report->result_count - 1) / MAX_SAMPLED_MATCHES + 1, failed = 0;
    for (int i = 0; i < report->result_count; i++)
        if (result_verdict(&report->results[i]) == VERDICT_FAIL && failed++ < MAX_SAMPLED_MATCHES)
            add_samples(games, &report->results[i]);
    for (int i = 0; i < report->result_count; i += stride)
        if (result_verdict(&report->results[i]) != VERDICT_FAIL)
            add_samples(games, &report->results[i]);
    return games;
}

// For a reader without scripts.
static bool write_plain(const Page *page, FILE *out, Error *error) {
    g_autofree char *text = NULL;
    size_t size;
    FILE *plain = open_memstream(&text, &size);
    if (plain)
        page->write(&(Sink){FORMAT_TEXT, plain}, page->subject);
    if (!plain || fclose(plain) != 0)
        return error_memory(error);
    for (char *rest = text; rest; fputc('\n', out))
        escape_print(strsep(&rest, "\n"), FORMAT_HTML, out);
    return true;
}

bool page_write(const Page *page, Format format, FILE *out, Error *error) {
    if (format != FORMAT_HTML) {
        Sink sink = {format, out, .only = page->table};
        page->write(&sink, page->subject);
        return !page->table || sink.is_named ||
               error_input(error,
                           "--table: these results have no table \"%s\"; leave the flag out to see "
                           "those that they have",
                           page->table);
    }
    const char *rest = embedded_page_html;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        fwrite(rest, 1, (size_t)(slot - rest), out);
        if (g_str_has_prefix(slot, "{{title}}"))
            escape_print(page->title, FORMAT_HTML, out);
        if (g_str_has_prefix(slot, "{{style}}"))
            fputs(embedded_page_css, out);
        if (g_str_has_prefix(slot, "{{script}}"))
            fprintf(out, "%s%s%s%s%s", embedded_charts_js, embedded_results_js, embedded_trends_js,
                    embedded_games_js, embedded_page_js);
        if (g_str_has_prefix(slot, "{{report}}"))
            page->write(&(Sink){FORMAT_JSON, out, .for_page = true}, page->subject);
        if ((g_str_has_prefix(slot, "{{plain}}") && !write_plain(page, out, error)) ||
            (g_str_has_prefix(slot, "{{games}}") && !write_games(page, out, error)))
            return false;
    }
    fputs(rest, out);
    return true;
}

// " VALUE LOW HIGH", in ten-thousandths, with -1 for no value.
static Figure packed(Estimate score) {
    return figure_printf(" %ld %ld %ld", isnan(score.value) ? -1 : lround(1e4 * score.value),
                         lround(1e4 * score.interval.low), lround(1e4 * score.interval.high));
}

// A list for each ranking, of "RANK RANK GAMES SCORE".
bool page_pack_cross_tables(Sink *sink, const Ranking *rankings, int count) {
    int rows = 0;
    for (int i = 0; i < count; i++)
        rows += rankings[i].head_to_head_count;
    if (!sink->for_page || rows <= MAX_UNPACKED)
        return false;
    sink_list(sink, "packed_cross_tables");
    for (const Ranking *ranking = rankings; ranking < rankings + count; ranking++) {
        if (!ranking->count)
            continue;
        sink_list(sink, NULL);
        for (int i = 0; i < ranking->head_to_head_count; i++) {
            const HeadToHead *own = &ranking->head_to_heads[i];
            Figure row = figure_printf("%d %d %" PRIu64 "%s", own->a, own->b, own->games,
                                       packed(own->score).text);
            sink_text(sink, NULL, NULL, row.text);
        }
        sink_end(sink);
    }
    sink_end(sink);
    return true;
}

// What the page shows of all the matches on a game together.
static void write_totals(Sink *sink, const Report *report, const Game *game) {
    Tally total = {0};
    Estimate seat = {0};
    for (const Result *own = report->results; own < report->results + report->result_count; own++) {
        if (own->match.game != game || own->tally.games == own->tally.disputed)
            continue;
        // Matches share their luck, so their bounds are averaged too: that errs on the wide side.
        Estimate score = result_score(own, FIRST_SEAT);
        total.games += own->tally.games;
        double share = (double)own->tally.games / (double)total.games;
        seat.value += share * (score.value - seat.value);
        seat.interval.low += share * (score.interval.low - seat.interval.low);
        seat.interval.high += share * (score.interval.high - seat.interval.high);
        tally_pool_lengths(&total, &own->tally);
    }
    sink_count(sink, "games", NULL, total.games);
    sink_estimate(sink, "first_seat", NULL, seat, NULL);
    match_write_lengths(sink, &total);
    tally_destroy(&total);
}

// A party is a player of a match, or for NOBODY its game. Rows name it by its place in a list,
// which is kept here from 1.
static int *party_of(int *places, const Match *match, int side) {
    int entrants = (int)match->series->plan->entrants->len;
    return &places[side == NOBODY ? entrants + match->series->variant : match->players[side]];
}

static void write_parties(Sink *sink, const Report *report, int *places) {
    sink_list(sink, "parties");
    for (int i = 0, count = 0; i < report->result_count; i++) {
        const Match *match = &report->results[i].match;
        for (int side = NOBODY; side < match->game->players; side++) {
            if (*party_of(places, match, side))
                continue;
            *party_of(places, match, side) = ++count;
            sink_object(sink, NULL, NULL);
            sink_text(sink, "name", NULL,
                      side == NOBODY ? match->game->spec : match_label(match, side));
            sink_list(sink, "swept");
            match_write_swept(sink, match, side);
            sink_end(sink);
            if (side == NOBODY)
                write_totals(sink, report, match->game);
            sink_end(sink);
        }
    }
    sink_end(sink);
}

// "GAME VERDICT FIXED DRAWS", then "PLAYER WINS LOSSES" for each player, and then the scores: of
// two players, only the first.
static void pack_match(GString *row, int *places, const Result *result) {
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    g_string_printf(row, "%d %d %d %" PRIu64, *party_of(places, match, NOBODY) - 1,
                    (int)result_verdict(result), !match->series->rotate, tally->draws);
    for (int i = 0; i < tally->players; i++)
        g_string_append(row,
                        figure_printf(" %d %" PRIu64 " %" PRIu64, *party_of(places, match, i) - 1,
                                      tally->by_player[i].wins, tally->by_player[i].losses)
                            .text);
    for (int i = 0; i < (tally->players == 2 ? 1 : tally->players); i++)
        g_string_append(row, packed(result_score(result, i)).text);
}

// The published rows, and the first that did not pass, also come in full.
bool page_pack_matches(Sink *sink, const Report *report) {
    if (!sink->for_page || report->result_count <= MAX_UNPACKED)
        return false;
    int room[VERDICT_FAIL + 1] = {[VERDICT_INCONCLUSIVE] = 100, [VERDICT_FAIL] = 100};
    sink_list(sink, "matches");
    for (const Result *own = report->results; own < report->results + report->result_count; own++)
        if (own->match.series->published.given || room[result_verdict(own)]-- > 0) {
            sink_object(sink, NULL, NULL);
            match_write(sink, report, own);
            sink_end(sink);
        }
    sink_end(sink);
    const Plan *plan = report->run.plan;
    g_autofree int *places = g_new0(int, plan->entrants->len + plan->variants->len);
    g_autoptr(GString) row = g_string_new(NULL);
    write_parties(sink, report, places);
    sink_list(sink, "packed_matches");
    for (int i = 0; i < report->result_count; i++) {
        pack_match(row, places, &report->results[i]);
        sink_text(sink, NULL, NULL, row->str);
    }
    sink_end(sink);
    return true;
}
