// Spells out the matches that one entry of `matches`, or a tournament, stands for.
#pragma once

#include "harness/config/keys.h"
#include "harness/config/roster.h"

// What those matches have in common.
typedef struct {
    const cJSON *node;
    Fields fields; // the entry's own, over those of the config
    Series series; // all but the game and the players
    BookText *book;
    // For a tuning: who meets each opponent, which takes all the other seats.
    Member *tuned;
    const Candidates *opponents;
} Entry;

// Adds its series to the plan, and its matches to the count. An entry without players is the
// tournament or the tuning.
bool expand_entry(const Reader *reader, const Entry *entry);
