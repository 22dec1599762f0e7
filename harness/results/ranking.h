// All the matches on one game, taken together: standings, ratings and the cross-table.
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
    uint64_t games, parts, decided;
    Sample sample;
    Overlap overlap;
    Estimate score;
    Moments think;
    Rating rating; // its Elo is NAN with three players, or before the player has a game
    bool swept, contends;
    bool may_be_best; // a contender who cannot be told from the best of them
} Standing;

// It takes a whole round to link a player with others.
static inline bool standing_has_pool(const Standing *standing) {
    return sample_size(&standing->sample) > 0;
}

// All the games between two players.
typedef struct {
    int a, b; // indices of standings, with a < b
    uint64_t games;
    Estimate score; // a's
} HeadToHead;

typedef struct {
    const Game *game;
    const char *name;
    Standing *standings;       // by pool, then strongest first
    HeadToHead *head_to_heads; // ordered by a, then b
    int count, head_to_head_count, pool_count;
    int copies;                  // matches left out, since another holds the same games
    int contenders;              // the players among whom the best is sought
    uint64_t games, most_rounds; // in all; in any one match
    bool anchored;
} Ranking;

// A match that counts, with its players as indices of the field.
typedef struct {
    const Result *result;
    int players[MAX_SEATS];
} Entry;

// Of a ranking that has its game and its name. `field` holds Entrants, and `matches` Entries, which
// it uses up. `anchor` is the label to hold at 0, or NULL. Destroy the ranking whatever this
// returns.
bool ranking_fill(Ranking *ranking, const GArray *field, GArray *matches, const char *anchor,
                  Error *error);
void ranking_destroy(Ranking *ranking);
// NULL where the two have not met. Either order finds the same one.
const HeadToHead *ranking_head_to_head(const Ranking *ranking, int a, int b);

// Adds a sentence to a list of them that frees its own.
#define note_add(notes, ...) g_ptr_array_add(notes, g_strdup_printf(__VA_ARGS__))
// What a reader must know to trust the ranking.
void ranking_add_notes(const Ranking *ranking, GPtrArray *notes);
