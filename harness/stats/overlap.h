// Matches on one game share their openings and random streams, round by round, so similar players
// play similar games. A sum over such matches varies more than if they were independent.
#pragma once

#include "harness/stats/sample.h"

// The rounds whose index is the same modulo STRIPES.
enum { STRIPES = 64 };
// Each has its count of rounds, and then each player's parts of their points. Those past `count`
// are empty, so that a short match takes little room.
typedef struct {
    uint32_t *items;
    int count, players;
} Stripes;

// Returns the players' parts in the round's stripe, for the caller to add to.
uint32_t *stripes_add_round(Stripes *stripes, uint64_t round, int players);

// The luck of some matches, stripe by stripe, and the sum of its squares match by match.
typedef struct {
    double sums[STRIPES], squares;
} Overlap;

// Adds one player's luck in one match, with its weight in the sum. Returns what `squares` gained.
double overlap_add(Overlap *sum, const Stripes *stripes, int player, double weight);
// By how much the sum's variance exceeds that of independent matches; at least 1.
double overlap_factor(const Overlap *overlap);

// The rounds of one match between two different players, as a saw them.
typedef struct {
    int a, b, round_games;
    double rounds, weight;  // how many independent ones they are worth, and what share that is
    double score, variance; // of a round
    const Stripes *stripes; // with a as their first player; NULL if independent of other meetings
} Meeting;

// The sample is not empty.
Meeting meeting_of(int a, int b, const Sample *sample, const Stripes *stripes);
