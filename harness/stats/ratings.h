// Joint ratings: the Bradley-Terry model, fitted by maximum likelihood.
#pragma once

#include "harness/stats/score.h"

typedef struct {
    int a, b;              // two different players
    Sample sample;         // a's scores; not empty
    const Stripe *stripes; // the tally's, with a as its first player; NULL if independent
} Meeting;

typedef struct {
    double elo, margin; // Elo has mean 0 within a pool
    int pool;           // from 0: players whom some chain of meetings links
    // Set where a player, or a group of them, won or lost every game against the others. The best
    // fit is then infinite, so one drawn game is shared out over those meetings.
    bool padded;
} Rating;

bool ratings_fit(const Meeting *meetings, int meeting_count, Rating *ratings, int player_count,
                 Error *error);
