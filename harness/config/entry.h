// One entry of `matches`, or a tournament, or a tuning: what it asks, and the matches that it
// makes.
#pragma once

#include "harness/config/openings.h"
#include "harness/config/roster.h"

typedef struct {
    const cJSON *node;
    Fields fields; // the entry's own, over those of the config
    Series series; // all but the game and the players
    BookText *book;
    // For a tuning: who meets each opponent, which takes all the other seats.
    Member *tuned;
    const GPtrArray *opponents;
} Entry;

// Lays what one object says over the entry; null clears what it would inherit.
bool entry_apply(const Reader *reader, const Fields *own, Entry *entry);
// Adds its series to the plan. An entry without players is the tournament or the tuning.
bool entry_expand(const Reader *reader, const Entry *entry);
