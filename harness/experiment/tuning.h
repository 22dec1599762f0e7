// What an experiment tunes. Its matches are then first the check's and then the search's, each with
// one for every board and opponent. Their specs have the starting values in the tuned places.
#pragma once

#include <stdint.h>

#include "harness/experiment/ranges.h"

enum { MAX_TUNING_GAMES = 1000000000 };

typedef struct {
    RangedSpec player;
    bool self_play;
    int opponents;               // 1 in self-play
    int matches;                 // of the check, and of the search
    uint64_t games, check_games; // as asked for; whole rounds are played
} Tuning;
