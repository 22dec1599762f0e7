// The rows of a ranking, their order, and who among them may be the best.
#pragma once

#include <glib.h>

#include "harness/results/judgement.h"
#include "harness/stats/ratings.h"

// One player's results over all their matches on one game.
typedef struct {
    const char *label, *spec;
    const char *const *other_labels; // ending in NULL; or NULL for none
    int index;                       // in the field
    int arrival;                     // from 0, in the order in which the players first appear
    uint64_t games, parts, decided, raced;
    Sample sample;
    Overlap overlap;
    Estimate score;
    Moments think;
    Rating rating;
    bool is_rated; // it takes a whole round; until then its Elo is NAN, and it has no pool
    bool swept, contends, is_anchor, is_retired;
    bool may_be_best; // a contender who cannot be told from the best of them
    int cycle;        // the first that it is in, from 1
} Standing;

// All the games between two players.
typedef struct {
    uint16_t a, b; // indices of standings, with a < b
    float lead;    // a's, in standard errors
    uint64_t games;
    Estimate score; // a's; with three players or more, how often it is placed ahead
} HeadToHead;

typedef struct {
    const Game *game; // NULL for the overall list
    const char *name;
    const char *whole_name, *by; // of the game and the slice of it that `name` joins; or NULL
    Standing *standings;         // by pool, then strongest first
    HeadToHead *head_to_heads;   // ordered by a, then b
    int count, head_to_head_count, pool_count;
    int retired;    // a league's, who follow the `count` standings that are shown
    int contenders; // the players among whom the best is sought
    uint64_t games;
    bool anchored, rotates;
    Rating first_seat;        // its advantage; NAN before anybody is rated
    GPtrArray *cycles;        // each a GArray of ranks that beat the next, and the last the first
    GArray *steps, *gains;    // see scaling.h; NULL for the overall list
    const Standing **by_game; // see overall.h
} Ranking;

// A match that counts, with its players as indices of the field.
typedef struct {
    const Result *result;
    uint16_t players[MAX_SEATS];
} Entry;

// The steps before and after rating: the second sorts the standings and says who may be best.
void standings_choose_contenders(Ranking *ranking);
void standings_order(Ranking *ranking);

// The rank of the best contender, or NOBODY.
static inline int standings_leader(const Ranking *ranking) {
    for (int rank = 0; rank < ranking->count; rank++)
        if (ranking->standings[rank].contends)
            return rank;
    return NOBODY;
}
