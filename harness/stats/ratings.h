// Joint ratings: the Bradley-Terry model with an advantage for the first seat, fitted by maximum
// likelihood. It is a pure function of the meetings.
#pragma once

#include "harness/stats/meeting.h"

typedef struct {
    // Elo has mean 0 within a pool, unless the anchor is in it. The margin is Z_95 standard errors.
    double elo, margin;
    int pool; // from 0: players whom some chain of meetings links
    // Set where a player, or a group of them, won or lost every game against the others. The best
    // fit is then infinite, so one drawn game is shared out over those meetings.
    bool padded;
    bool is_behind; // a contender that the games rule out as the best of them
    // By how much shared luck is taken to widen the variance of its score, where the rounds are too
    // few to show that; otherwise 0.
    double unseen_overlap;
    Overlap luck; // what each stripe adds to the Elo
} Rating;

typedef struct {
    int player, other;
    double elo, margin; // of the first over the second; NAN unless they are two of one pool
} Lead;

typedef struct {
    const Meeting *meetings; // none is empty
    int meeting_count, player_count;
    const bool *contends; // by player; or NULL for nobody
    const int *anchor;    // the player to hold at 0; or NULL
    Rating *first_seat;   // gets the Elo and the margin of its advantage; or NULL
    const double *raced;  // by player, the share of its games that a race chose; or NULL
    Lead *leads;          // to fill in
    int lead_count;
} Field;

// Sets a rating for each player. One without a meeting has an Elo and a margin of 0.
bool ratings_fit(const Field *field, Rating *ratings, Error *error);
// The points that a is expected to win, with a lead in Elo and such an advantage of the first seat.
double ratings_expect(const Meeting *meeting, double lead, double first_seat);
