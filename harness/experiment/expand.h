// Spells out the matches that one entry of `matches`, or a tournament, stands for.
#pragma once

#include "harness/experiment/keys.h"

// What those matches have in common.
typedef struct {
    const cJSON *node;
    Fields fields; // the entry's own, over those of the config
    Match match;   // all but the game, the players and the number of games
    Book *book;
} Entry;

// An entry without players is the experiment's tournament.
bool expand_entry(const Reader *reader, const Entry *entry);
