// How the games from each opening of a book went, over all the matches that share it.
#pragma once

#include "harness/results/judgement.h"

typedef struct {
    int number; // from 1, as the book lists it
    uint64_t games, seat_wins[MAX_SEATS];
    // Of the first game that had a winner, and whether anybody else has won since.
    const char *winner;
    int winner_place; // in its match, which tells the two sides of a self-play apart
    bool has_other_winner;
} OpeningResult;

typedef struct {
    uint64_t games, parts; // see parts_of_a_point
} OpeningScore;

typedef struct {
    const char *label;
    OpeningScore scores[]; // like BookResults.openings
} BookPlayer;

typedef struct {
    const Match *match;      // the first that uses it
    OpeningResult *openings; // in the order played, as far as any match got
    GPtrArray *players;      // of BookPlayer
    int opening_count;
} BookResults;

// Adds a BookResults for each book of a run that is no tuning.
bool opening_results_load(GPtrArray *books, const Ledger *ledger, Error *error);
void book_results_free(void *book);

// The seat that won every game, though different players sat in it; or NOBODY.
static inline int opening_sure_seat(const OpeningResult *opening) {
    for (int seat = 0; opening->has_other_winner && seat < MAX_SEATS; seat++)
        if (opening->seat_wins[seat] == opening->games)
            return seat;
    return NOBODY;
}

// With less than an even share of the points.
static inline bool opening_is_lost(const BookResults *book, OpeningScore score) {
    int players = book->match->game->players;
    return score.parts * (uint64_t)players < score.games * (uint64_t)parts_of_a_point(players);
}
