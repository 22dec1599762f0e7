#include <math.h>

#include "harness/results/opening_results.h"
#include "harness/support/figure.h"

enum { SHOWN = 5, MOST_PLAYERS_SHOWN = 12, MOST_BOOKS_SHOWN = 6 };

static double points_of(const BookResults *book, OpeningScore score) {
    return (double)score.parts / parts_of_a_point(book->match->game->players);
}

// The few openings that weigh most, and how many weigh anything.
typedef struct {
    int slots[SHOWN + 1], count, total;
    double weights[SHOWN + 1];
} Worst;

static void offer(Worst *worst, int slot, double weight) {
    int at = worst->count;
    for (; at > 0 && worst->weights[at - 1] < weight; at--) {
        worst->slots[at] = worst->slots[at - 1];
        worst->weights[at] = worst->weights[at - 1];
    }
    worst->slots[at] = slot;
    worst->weights[at] = weight;
    worst->count += worst->count < SHOWN;
    worst->total++;
}

static void add_row(Table *table, const BookResults *book, int slot, double points,
                    uint64_t games) {
    table_cell(table, "%d", book->openings[slot].number);
    table_cell(table, "%g of %s", round(100 * points) / 100, figure_count(games).text);
    table_cell(table, "%s", book_opening(book->match->series->book, (uint64_t)slot));
}

static Figure share_shown(const Worst *worst, int played, const char *which) {
    return figure_printf("%s of %s%s%s", figure_count((uint64_t)worst->total).text,
                         figure_counted((uint64_t)played, "opening").text,
                         worst->total > SHOWN ? "; " : "", worst->total > SHOWN ? which : "");
}

// Those that cost the most points come first.
static void add_losses(Table *table, const BookResults *book, const BookPlayer *player) {
    Worst worst = {.count = 0};
    int played = 0;
    for (int slot = 0; slot < book->opening_count; slot++) {
        OpeningScore score = player->scores[slot];
        played += score.games > 0;
        if (opening_is_lost(book, score))
            offer(&worst, slot,
                  (double)score.games / book->match->game->players - points_of(book, score));
    }
    for (int i = 0; i < worst.count; i++) {
        OpeningScore score = player->scores[worst.slots[i]];
        table_cell(table, "%s loses %s", player->label,
                   share_shown(&worst, played, "these are the worst").text);
        add_row(table, book, worst.slots[i], points_of(book, score), score.games);
    }
}

static void add_sure_wins(Table *table, const BookResults *book, int seat) {
    Worst worst = {.count = 0};
    int played = 0;
    for (int slot = 0; slot < book->opening_count; slot++) {
        played += book->openings[slot].games > 0;
        if (opening_sure_seat(&book->openings[slot]) == seat)
            offer(&worst, slot, (double)book->openings[slot].games);
    }
    for (int i = 0; i < worst.count; i++) {
        table_cell(table, "Whoever plays, seat %d wins %s", seat + 1,
                   share_shown(&worst, played, "these were played most").text);
        add_row(table, book, worst.slots[i], worst.weights[i], (uint64_t)worst.weights[i]);
    }
}

static bool has_findings(const BookResults *book) {
    for (int slot = 0; slot < book->opening_count; slot++) {
        if (opening_sure_seat(&book->openings[slot]) != NOBODY)
            return true;
        for (int i = 0; i < book->player_count; i++)
            if (opening_is_lost(book, book->players[i].scores[slot]))
                return true;
    }
    return false;
}

static void print_book(Document *document, const BookResults *book) {
    Table table = {0};
    table_column(&table, "finding", COLUMN_SECTION);
    table_numbers(&table, (const char *[]){"opening", "points", NULL});
    table_column(&table, "position", COLUMN_TEXT);
    for (int i = 0; i < book->player_count && i < MOST_PLAYERS_SHOWN; i++)
        add_losses(&table, book, &book->players[i]);
    for (int seat = 0; seat < book->match->game->players; seat++)
        add_sure_wins(&table, book, seat);
    document_heading(document, "Openings on %s", book->match->game->spec);
    document_table(document, &table);
}

void opening_results_print(Document *document, const OpeningResults *all) {
    int found = 0;
    bool is_cut = false;
    for (const BookResults *book = all->books; book < all->books + all->count; book++) {
        if (!has_findings(book))
            continue;
        if (++found <= MOST_BOOKS_SHOWN)
            print_book(document, book);
        is_cut |= found > MOST_BOOKS_SHOWN || book->player_count > MOST_PLAYERS_SHOWN;
    }
    if (found)
        document_paragraph(document,
                           "A player loses an opening by taking less than an even share of its "
                           "points, which in a few games is often chance. --format json has every "
                           "opening%s.",
                           is_cut ? ", player and book" : "");
    else if (all->count)
        document_paragraph(document, "No opening stands out for a player or for a seat.");
}

static void write_opening(Json *json, const BookResults *book, int slot) {
    const OpeningResult *opening = &book->openings[slot];
    json_object(json, NULL);
    json_string(json, "game", book->match->game->spec);
    json_integer(json, "opening", opening->number);
    json_string(json, "position", book_opening(book->match->series->book, (uint64_t)slot));
    json_unsigned(json, "games", opening->games);
    json_array(json, "seat_wins");
    for (int seat = 0; seat < book->match->game->players; seat++)
        json_unsigned(json, NULL, opening->seat_wins[seat]);
    json_end(json);
    int seat = opening_sure_seat(opening);
    json_real(json, "always_won_by_seat", seat == NOBODY ? NAN : (double)seat + 1);
    json_array(json, "lost_by");
    for (int i = 0; i < book->player_count; i++) {
        const BookPlayer *player = &book->players[i];
        if (!opening_is_lost(book, player->scores[slot]))
            continue;
        json_object(json, NULL);
        json_string(json, "player", player->label);
        json_unsigned(json, "games", player->scores[slot].games);
        json_real(json, "points", points_of(book, player->scores[slot]));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void opening_results_write_json(Json *json, const OpeningResults *all) {
    if (!all->count)
        return;
    json_array(json, "openings");
    for (int i = 0; i < all->count; i++)
        for (int slot = 0; slot < all->books[i].opening_count; slot++)
            if (all->books[i].openings[slot].games)
                write_opening(json, &all->books[i], slot);
    json_end(json);
}
