#include "harness/results/opening_results.h"

#include <math.h>
#include <stdlib.h>

#include "harness/plan/seating.h"

typedef struct {
    BookResults *book;
    const Match *match;
    OpeningScore *scores[MAX_SEATS]; // NULL for a player who meets itself
} OpeningCounter;

static bool count_game(void *context, const GameRecord *record, Error *error) {
    (void)error;
    const OpeningCounter *counter = context;
    const Match *match = counter->match;
    if (record->termination != TERMINATION_NORMAL) // a forfeit says nothing of the opening
        return true;
    size_t slot = seating_round(match, record->number) % match->series->book->count;
    OpeningResult *opening = &counter->book->openings[slot];
    int parts[MAX_SEATS], winner = record->result.winner;
    result_split_point(&record->result, match->game->players, parts);
    opening->games++;
    for (int seat = 0; seat < match->game->players; seat++) {
        OpeningScore *scores = counter->scores[seating_player(match, record->number, seat)];
        if (scores) {
            scores[slot].games++;
            scores[slot].parts += (uint64_t)parts[seat];
        }
    }
    if (winner == NOBODY)
        return true;
    int place = seating_player(match, record->number, winner);
    const char *label = match_label(match, place);
    opening->seat_wins[winner]++;
    if (!opening->winner) {
        opening->winner = label;
        opening->winner_place = place;
    }
    opening->has_other_winner |= strcmp(label, opening->winner) != 0 ||
                                 (!counter->scores[place] && place != opening->winner_place);
    return true;
}

static bool share_a_book(const Match *a, const Match *b) {
    return a->game == b->game && a->series->book->in_order == b->series->book->in_order &&
           a->series->opening_plies == b->series->opening_plies &&
           a->series->shuffled == b->series->shuffled;
}

static BookResults *book_of(OpeningResults *all, const Match *match) {
    for (int i = all->count - 1; i >= 0; i--)
        if (share_a_book(all->books[i].match, match))
            return &all->books[i];
    all->books[all->count] = (BookResults){match};
    return &all->books[all->count++];
}

static OpeningScore *scores_of(BookResults *book, const char *label, Error *error) {
    for (int i = 0; i < book->player_count; i++)
        if (strcmp(book->players[i].label, label) == 0)
            return book->players[i].scores;
    BookPlayer *players =
        reallocarray(book->players, (size_t)book->player_count + 1, sizeof *players);
    if (!players) {
        error_memory(error);
        return NULL;
    }
    book->players = players;
    players[book->player_count] =
        (BookPlayer){label, allocate((size_t)book->opening_count, sizeof(OpeningScore), error)};
    return players[book->player_count++].scores;
}

static bool count_match(BookResults *book, Store *store, int64_t run, const Result *result,
                        Error *error) {
    const Match *match = &result->match;
    OpeningCounter counter = {book, match};
    if (!book->openings) {
        book->openings = g_new0(OpeningResult, book->opening_count);
        for (int i = 0; i < book->opening_count; i++)
            book->openings[i].number = match->series->book->order[i] + 1;
    }
    for (int i = 0; i < match->game->players; i++) {
        int copies = 0;
        for (int other = 0; other < match->game->players; other++)
            copies += strcmp(match_label(match, i), match_label(match, other)) == 0;
        if (copies == 1 && !(counter.scores[i] = scores_of(book, match_label(match, i), error)))
            return false;
    }
    uint64_t last = (size_t)book->opening_count == match->series->book->count
                        ? MAX_GAMES
                        : (uint64_t)book->opening_count * (uint64_t)match->series->round_games;
    return store_visit_games(store, run, result->match.number, 1, last, count_game, &counter,
                             error);
}

bool opening_results_load(OpeningResults *all, Store *store, int64_t run, const Result *results,
                          int count, Error *error) {
    *all = (OpeningResults){
        allocate(count ? results->match.series->plan->series->len : 1, sizeof(BookResults), error)};
    for (int pass = 0; all->books && pass < 2; pass++)
        for (const Result *result = results; result < results + count; result++) {
            const Match *match = &result->match;
            if (!match->series->book->count || !result->tally.games)
                continue;
            BookResults *book = book_of(all, match);
            uint64_t reach =
                seating_round(match, match->series->games ? match->series->games : MAX_GAMES) + 1;
            reach = reach < match->series->book->count ? reach : match->series->book->count;
            if (pass == 0 && reach > (uint64_t)book->opening_count)
                book->opening_count = (int)reach;
            if (pass == 1 && !count_match(book, store, run, result, error))
                return false;
        }
    return all->books != NULL;
}

void opening_results_destroy(OpeningResults *all) {
    for (int i = 0; i < all->count; i++) {
        for (int player = 0; player < all->books[i].player_count; player++)
            free(all->books[i].players[player].scores);
        free(all->books[i].players);
        free(all->books[i].openings);
    }
    free(all->books);
}
