// --logs: a file for each game, with its conversations and the programs' standard error.
#pragma once

#include "harness/runner/referee.h"

#define GAME_LOG_PATTERN "run*-match*-game*.log"

typedef struct {
    const char *folder;
    int64_t run;
    int match; // from 1
} LogPlace;

// referee_play, with the game's story written to `out` as it goes.
bool game_log_play(FILE *out, Referee *referee, const Match *match, uint64_t seed, uint64_t number,
                   const atomic_bool *stop, GameRecord *record, Error *error);
// The same, into a new file. That of a game that was abandoned is removed again.
bool game_log_play_into(const LogPlace *place, Referee *referee, const Match *match, uint64_t seed,
                        uint64_t number, const atomic_bool *stop, GameRecord *record, Error *error);
