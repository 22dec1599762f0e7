// All that ratings know of the games between two players. A game is a comparison of each two of its
// seats by place, and a round is the unit of chance.
#pragma once

#include "harness/stats/overlap.h"
#include "harness/stats/score.h"

enum { MAX_RATED_PLAYERS = UINT16_MAX };

// Which of the two had the first seat.
enum { FIRST_IS_A, FIRST_IS_B, FIRST_IS_OTHER, SEATINGS };

// Repeats have been taken off every count. A tournament has up to half a million of these.
typedef struct {
    uint16_t a, b;
    // Matches with the same number here share their openings and random streams, round by round,
    // and follow each other in a field. With 0 it shares them with no other.
    uint16_t seed;
    uint8_t columns[2];                  // of a and b in the stripes
    float won[SEATINGS], lost[SEATINGS]; // by a; a tie is half of each
    float rounds, spread;                // the sum of squares of a's points in a round
    // A seat's luck enters all its comparisons, so sums of them vary this many times more than
    // independent ones: 1 with two seats.
    float crowding;
    // Of a match that could stop early: the points that take off its lean toward the verdict, and
    // the share by which that adds to their variance.
    float lean, doubt;
    float weight;           // the share of the stripes that repeats leave
    const Stripes *stripes; // or NULL
} Meeting;

// Where earlier results choose the opponents, luck feeds on itself. Simulated races and leagues
// need this much more variance.
#define CHOSEN_VARIANCE 1.1F

static inline double meeting_won(const Meeting *meeting) {
    return (double)meeting->won[0] + meeting->won[1] + meeting->won[2];
}

static inline double meeting_lost(const Meeting *meeting) {
    return (double)meeting->lost[0] + meeting->lost[1] + meeting->lost[2];
}

static inline double meeting_games(const Meeting *meeting) {
    return meeting_won(meeting) + meeting_lost(meeting);
}

// Adds rounds on another seed, with the same player as a. The sum starts with only `a` and `b` set.
void meeting_add(Meeting *sum, const Meeting *more);
// The sum of the squares by which a's points in a round miss those expected, given their total.
double meeting_squares(const Meeting *meeting, double expected);
// The share of the comparisons that a won.
Estimate meeting_score(const Meeting *meeting);
