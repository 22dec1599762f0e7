// Spells out the matches that one entry of `matches`, or a tournament, stands for.
#pragma once

#include "harness/experiment/keys.h"
#include "harness/experiment/roster.h"

// What those matches have in common.
typedef struct {
    const cJSON *node;
    Fields fields; // the entry's own, over those of the config
    Match match;   // all but the game, the players and the number of games
    Book *book;
    // For a tuning: who meets each opponent, which takes all the other seats.
    Member *tuned;
    const Candidates *opponents;
} Entry;

// An entry without players is the experiment's tournament or its tuning.
bool expand_entry(const Reader *reader, const Entry *entry);
