// Matches on one game share their openings and random streams, round by round, so similar players
// play similar games. A sum over such matches varies more than if they were independent.
#pragma once

#include <stdint.h>

// The rounds whose index is the same modulo STRIPES.
enum { STRIPES = 64 };
// Each has its count of rounds, and then the sums of some columns. Those past `count` are empty, so
// that a short match takes little room.
typedef struct {
    uint32_t *items;
    uint8_t count, columns, players;
    uint8_t first[3]; // two players' columns, while there is only round 0 and so no `items`
} Stripes;

// The columns are the players' parts of the points, then the first seat's. With three players or
// more, the half points of the players' comparisons follow, and of the first seat's.
static inline int stripes_compared(int players, int player) {
    return player + (players > 2 ? players + 1 : 0);
}

void stripes_add_round(Stripes *stripes, uint64_t round, int players, const uint32_t *columns);
// Sets by how much each of the `count` stripes exceeds the column's mean.
void stripes_luck(const Stripes *stripes, int column, double luck[STRIPES]);

// The luck of some matches, stripe by stripe, and the sum of its squares match by match.
typedef struct {
    double sums[STRIPES], squares;
} Overlap;

// Adds the luck of one column of a match, with its weight in the sum.
void overlap_add(Overlap *sum, const Stripes *stripes, int column, double weight);
// The sum of the squares of the stripes.
double overlap_together(const Overlap *overlap);
// By how much the sum's variance exceeds that of independent matches; at least 1.
double overlap_factor(const Overlap *overlap);
