// What a run's progress says: how far it is, how long it will take, and how it stands.
#pragma once

#include "harness/schedule/scheduler.h"
#include "harness/support/progress.h"

// All the matches together.
typedef struct {
    uint64_t games, forfeits;
    double seconds;                  // summed over the threads
    double most_left;                // games
    double games_left, seconds_left; // as far as the likely stops; the seconds are NAN if unknown
    int tests, open_tests;
} Work;

typedef struct {
    const Ledger *ledger;
    const Pairing *pairings;
    const Steering *steering; // or NULL
    Progress progress;
    Work earlier;
    int latest; // the match of the last game, or 0
} Status;

Status status_begin(const Ledger *ledger, const Pairing *pairings, const Steering *steering);
// If it is time to.
void status_show(Status *status);
