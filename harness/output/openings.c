#include "harness/output/openings.h"

#include <math.h>

#include "harness/output/document.h"

enum { SHOWN = 5, MOST_PLAYERS_SHOWN = 12, MOST_BOOKS_SHOWN = 6 };

static double points_of(const BookResults *book, OpeningScore score) {
    return (double)score.parts / parts_of_a_point(book->match->game->players);
}

// An opening that a player loses, or that a seat wins.
typedef struct {
    int slot;
    double weight, points;
    uint64_t games;
} Remarkable;

static int by_weight(const void *a, const void *b) {
    double gap = ((const Remarkable *)b)->weight - ((const Remarkable *)a)->weight;
    return (gap > 0) - (gap < 0);
}

// Prints the few that weigh most, and empties the list.
static void print_found(Sink *sink, const BookResults *book, GArray *found, const char *finding,
                        int played, const char *which) {
    g_array_sort(found, by_weight);
    for (guint i = 0; i < found->len && i < SHOWN; i++) {
        const Remarkable *own = &g_array_index(found, Remarkable, i);
        sink_row(sink);
        sink_cell(sink, "finding", COLUMN_SECTION, "%s %s of %s%s", finding,
                  figure_count(found->len).text, figure_counted((uint64_t)played, "opening").text,
                  found->len > SHOWN ? which : "");
        sink_ordinal(sink, NULL, "opening", book->openings[own->slot].number);
        sink_cell(sink, "points", COLUMN_NUMBER, "%g of %s", round(100 * own->points) / 100,
                  figure_count(own->games).text);
        sink_text(sink, NULL, "position",
                  book_opening(book->match->series->book, (uint64_t)own->slot));
        sink_end(sink);
    }
    g_array_set_size(found, 0);
}

static void print_book(Sink *sink, const BookResults *book) {
    int seats = book->match->game->players;
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Remarkable));
    document_heading(sink, "Openings on %s", book->match->game->spec);
    sink_table(sink, NULL, NULL);
    for (guint i = 0; i < book->players->len && i < MOST_PLAYERS_SHOWN; i++) {
        const BookPlayer *player = book->players->pdata[i];
        int played = 0;
        for (int slot = 0; slot < book->opening_count; slot++) {
            OpeningScore score = player->scores[slot];
            double points = points_of(book, score), cost = (double)score.games / seats - points;
            played += score.games > 0;
            if (opening_is_lost(book, score))
                g_array_append_vals(found, &(Remarkable){slot, cost, points, score.games}, 1);
        }
        g_autofree char *finding = g_strconcat(player->label, " loses", NULL);
        print_found(sink, book, found, finding, played, "; these are the worst");
    }
    for (int seat = 0; seat < seats; seat++) {
        int played = 0;
        for (int slot = 0; slot < book->opening_count; slot++) {
            uint64_t games = book->openings[slot].games;
            played += games > 0;
            if (opening_sure_seat(&book->openings[slot]) == seat)
                g_array_append_vals(found, &(Remarkable){slot, (double)games, (double)games, games},
                                    1);
        }
        print_found(sink, book, found, figure_printf("Whoever plays, seat %d wins", seat + 1).text,
                    played, "; these were played most");
    }
    sink_end(sink);
}

static bool has_findings(const BookResults *book) {
    for (int slot = 0; slot < book->opening_count; slot++) {
        if (opening_sure_seat(&book->openings[slot]) != NOBODY)
            return true;
        for (guint i = 0; i < book->players->len; i++)
            if (opening_is_lost(book, ((BookPlayer *)book->players->pdata[i])->scores[slot]))
                return true;
    }
    return false;
}

static void print_books(Sink *sink, const GPtrArray *books) {
    int found = 0;
    bool is_cut = false;
    for (guint i = 0; i < books->len; i++) {
        const BookResults *book = books->pdata[i];
        if (!has_findings(book))
            continue;
        if (++found <= MOST_BOOKS_SHOWN)
            print_book(sink, book);
        is_cut |= found > MOST_BOOKS_SHOWN || book->players->len > MOST_PLAYERS_SHOWN;
    }
    if (found)
        document_paragraph(sink,
                           "A player loses an opening by taking less than an even share of its "
                           "points, which in a few games is often chance. --format json has every "
                           "opening%s.",
                           is_cut ? ", player and book" : "");
    else
        document_paragraph(sink, "No opening stands out for a player or for a seat.");
}

static void write_opening(Sink *sink, const BookResults *book, int slot) {
    const OpeningResult *opening = &book->openings[slot];
    sink_row(sink);
    sink_text(sink, "game", NULL, book->match->game->spec);
    sink_ordinal(sink, "opening", NULL, opening->number);
    sink_text(sink, "position", NULL, book_opening(book->match->series->book, (uint64_t)slot));
    sink_count(sink, "games", NULL, opening->games);
    sink_players(sink, "seat_wins", NULL);
    for (int seat = 0; seat < book->match->game->players; seat++)
        sink_count(sink, NULL, NULL, opening->seat_wins[seat]);
    sink_end(sink);
    sink_ordinal(sink, "always_won_by_seat", NULL, opening_sure_seat(opening) + 1);
    sink_list(sink, "lost_by");
    for (guint i = 0; i < book->players->len; i++) {
        const BookPlayer *player = book->players->pdata[i];
        if (!opening_is_lost(book, player->scores[slot]))
            continue;
        sink_object(sink, NULL, NULL);
        sink_text(sink, "player", NULL, player->label);
        sink_count(sink, "games", NULL, player->scores[slot].games);
        sink_real(sink, "points", NULL, points_of(book, player->scores[slot]), NULL);
        sink_end(sink);
    }
    sink_end(sink);
    sink_end(sink);
}

void openings_write(Sink *sink, const Report *report) {
    if (!report->books->len)
        return;
    if (sink_is_for_people(sink)) {
        print_books(sink, report->books);
        return;
    }
    sink_table(sink, "openings", NULL);
    for (guint i = 0; i < report->books->len; i++) {
        const BookResults *book = report->books->pdata[i];
        for (int slot = 0; slot < book->opening_count; slot++)
            if (book->openings[slot].games)
                write_opening(sink, book, slot);
    }
    sink_end(sink);
}
