// The players of many runs. A player is its settings and its files, whatever it was called.
// Games are told apart in the same way, with their specs for labels.
#pragma once

#include <glib.h>

#include "harness/experiment/model.h"

typedef struct RatedPlayer {
    uint64_t identity;
    int64_t run;              // the first that it played in
    Entrant entrant;          // what it was there
    char *label;              // that label, with the run if another player has it too
    GArray *other_labels;     // of const char *: those that it had later
    struct RatedPlayer *next; // the one who appeared before it
} RatedPlayer;

// Start from all zeros.
typedef struct {
    void *by_identity; // a tree of tsearch()
    RatedPlayer *latest;
} RatedPlayers;

// Adds the player if it is new.
const RatedPlayer *rated_players_find(RatedPlayers *players, uint64_t identity, Entrant entrant,
                                      int64_t run, Error *error);
// Gives each a label that no other has.
bool rated_players_label(RatedPlayers *players, Error *error);
void rated_players_destroy(RatedPlayers *players);
