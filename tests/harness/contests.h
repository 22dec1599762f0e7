// Tournaments between players of known strength, in pairs of games without draws.
#pragma once

#include <glib.h>

#include "harness/stats/matchmaker.h"
#include "harness/stats/ratings.h"

enum { MOST_CONTESTANTS = 200 };

typedef struct {
    int players;
    double cycle; // the Elo by which each of three styles beats the next
    double elo[MOST_CONTESTANTS];
    int style[MOST_CONTESTANTS];
    Rng rng;
    bool has_raced, is_choosing;
    GArray *meetings, *duels;                        // the same games, for ratings and for choosing
    int indices[MOST_CONTESTANTS][MOST_CONTESTANTS]; // in both, from 1
    Rating ratings[MOST_CONTESTANTS];
} Contest;

// The strengths are normal.
Contest *contest_new(int players, double spread, double cycle, uint64_t seed);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

void contest_play_round(Contest *contest, int a, int b);
// Returns the best rated.
int contest_round_robin(Contest *contest, int games);
// A race or a league among the first `active` players, in batches as winrate plays them. Returns
// the player whom it believes best.
int contest_choose(Contest *contest, bool is_race, int active, int games);
// Sets the ratings.
void contest_rate(Contest *contest);

// A player's Elo against the field as a whole, whose mean is 0.
double contest_truth(const Contest *contest, int player);
int contest_best(const Contest *contest);

// How many games it takes until the last player, who joins a league of the others near its top, has
// this margin: in that league, or in a gauntlet against them all.
int newcomer_games(uint64_t seed, double spread, double margin, bool in_league);
