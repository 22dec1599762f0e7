#include "harness/results/opening_results.h"

#include "harness/plan/seating.h"

typedef struct {
    BookResults *book;
    const Match *match;
    OpeningScore *scores[MAX_SEATS]; // NULL for a player who meets itself
} OpeningCounter;

static bool count_game(void *context, const GameRecord *record, G_GNUC_UNUSED Error *error) {
    const OpeningCounter *counter = context;
    const Match *match = counter->match;
    if (record->termination != TERMINATION_NORMAL) // a forfeit says nothing of the opening
        return true;
    size_t slot = match_opening(match, seating_round(match, record->number));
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

static BookResults *book_of(GPtrArray *books, const Match *match) {
    for (guint i = books->len; i-- > 0;)
        if (share_a_book(((BookResults *)books->pdata[i])->match, match))
            return books->pdata[i];
    BookResults *book = g_new(BookResults, 1);
    *book = (BookResults){match, .players = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(books, book);
    return book;
}

static OpeningScore *scores_of(BookResults *book, const char *label) {
    for (guint i = 0; i < book->players->len; i++)
        if (g_str_equal(((BookPlayer *)book->players->pdata[i])->label, label))
            return ((BookPlayer *)book->players->pdata[i])->scores;
    BookPlayer *player =
        g_malloc0(sizeof *player + (size_t)book->opening_count * sizeof(OpeningScore));
    player->label = label;
    g_ptr_array_add(book->players, player);
    return player->scores;
}

static bool count_match(BookResults *book, const Ledger *ledger, const Match *match, Error *error) {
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
        counter.scores[i] = copies == 1 ? scores_of(book, match_label(match, i)) : NULL;
    }
    uint64_t last = (size_t)book->opening_count == match->series->book->count
                        ? MAX_GAMES
                        : (uint64_t)book->opening_count * (uint64_t)match->series->round_games;
    return store_visit_games(ledger->store, ledger->run.id, match->number, 1, last, count_game,
                             &counter, error);
}

// The first pass finds how far each book reaches.
bool opening_results_load(GPtrArray *books, const Ledger *ledger, Error *error) {
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < ledger->run.plan->match_count; i++) {
            const Match *match = &ledger->results[i].match;
            if (!match->series->book->count || !ledger->results[i].tally.games)
                continue;
            BookResults *book = book_of(books, match);
            uint64_t rounds = seating_round(match, series_limit(match->series)) + 1;
            int reach = (int)MIN(rounds, match->series->book->count);
            book->opening_count = MAX(book->opening_count, reach);
            if (pass == 1 && !count_match(book, ledger, match, error))
                return false;
        }
    return true;
}

void book_results_free(void *book) {
    g_ptr_array_unref(((BookResults *)book)->players);
    g_free(((BookResults *)book)->openings);
    g_free(book);
}
