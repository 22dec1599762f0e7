#include "harness/report/opening_results.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"

typedef struct {
    BookResults *book;
    const Match *match;
    OpeningScore *scores[MAX_PLAYERS]; // NULL for a player who meets itself
} Counter;

static bool count_game(void *context, const GameRecord *record, Error *error) {
    (void)error;
    const Counter *counter = context;
    const Match *match = counter->match;
    if (record->termination != TERMINATION_NORMAL) // a forfeit says nothing of the opening
        return true;
    size_t slot = seating_round(match, record->number) % match->opening_count;
    OpeningResult *opening = &counter->book->openings[slot];
    int parts[MAX_PLAYERS], winner = record->outcome.winner;
    split_point(match->game->players, &record->outcome, NOBODY, parts);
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
    const char *label = match->players[place].label;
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
    if (a->game != b->game || a->opening_count != b->opening_count ||
        a->opening_plies != b->opening_plies || a->shuffled != b->shuffled)
        return false;
    for (size_t i = 0; a->openings != b->openings && i < a->opening_count; i++)
        if (strcmp(a->openings[i], b->openings[i]) != 0)
            return false;
    return true;
}

static int by_address(const void *a, const void *b) {
    uintptr_t left = (uintptr_t) * *(const char *const *const *)a,
              right = (uintptr_t) * *(const char *const *const *)b;
    return (left > right) - (left < right);
}

// A shuffled book holds the very strings of the listed one, which finds their numbers.
static bool number_openings(BookResults *book, Error *error) {
    const Match *match = book->match;
    const char *const **listed = allocate(match->opening_count, sizeof *listed, error);
    if (!listed)
        return false;
    for (size_t i = 0; i < match->opening_count; i++)
        listed[i] = &match->listed_openings[i];
    qsort(listed, match->opening_count, sizeof *listed, by_address);
    for (int i = 0; i < book->opening_count; i++) {
        const char *const *wanted = &match->openings[i];
        const char *const **found =
            bsearch(&wanted, listed, match->opening_count, sizeof *listed, by_address);
        book->openings[i].number = (int)(*found - match->listed_openings) + 1;
    }
    free(listed);
    return true;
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
    const Match *match = result->match;
    Counter counter = {book, match};
    if (!book->openings &&
        !((book->openings = allocate((size_t)book->opening_count, sizeof(OpeningResult), error)) &&
          number_openings(book, error)))
        return false;
    for (int i = 0; i < match->game->players; i++) {
        int copies = 0;
        for (int other = 0; other < match->game->players; other++)
            copies += strcmp(match->players[i].label, match->players[other].label) == 0;
        if (copies == 1 && !(counter.scores[i] = scores_of(book, match->players[i].label, error)))
            return false;
    }
    uint64_t last = (size_t)book->opening_count == match->opening_count
                        ? MAX_GAMES
                        : (uint64_t)book->opening_count * (uint64_t)seating_round_games(match);
    return store_visit_games(store, run, result->number, 1, last, count_game, &counter, error);
}

bool opening_results_load(OpeningResults *all, Store *store, int64_t run, const Result *results,
                          int count, Error *error) {
    *all = (OpeningResults){allocate((size_t)count + 1, sizeof(BookResults), error)};
    for (int pass = 0; all->books && pass < 2; pass++)
        for (const Result *result = results; result < results + count; result++) {
            const Match *match = result->match;
            if (!match->opening_count || !result->tally->games)
                continue;
            BookResults *book = book_of(all, match);
            uint64_t reach = seating_round(match, match->games ? match->games : MAX_GAMES) + 1;
            reach = reach < match->opening_count ? reach : match->opening_count;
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
