// Joint ratings: the Bradley-Terry model, fitted by maximum likelihood.
#pragma once

#include "harness/stats/overlap.h"
#include "harness/stats/score.h"

enum { FAR_BEHIND = 6 };

typedef struct {
    double elo, margin; // Elo has mean 0 within a pool, unless the anchor is in it
    int pool;           // from 0: players whom some chain of meetings links
    // Set where a player, or a group of them, won or lost every game against the others. The best
    // fit is then infinite, so one drawn game is shared out over those meetings.
    bool padded;
    // How far a contender is behind the best of them, in standard errors up to FAR_BEHIND;
    // otherwise 0, as it is for one whom no chain of meetings links with the best.
    double behind;
} Rating;

typedef struct {
    const Meeting *meetings;
    int meeting_count, player_count;
    const bool *contends; // by player; or NULL for nobody
    const int *anchor;    // the player to hold at 0; or NULL
} Field;

bool ratings_fit(const Field *field, Rating *ratings, Error *error);
