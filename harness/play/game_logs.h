// --logs: a file for each game, with its conversations and the programs' standard error.
#pragma once

#include "harness/play/arbiter.h"

#define GAME_LOG_PATTERN "run*-match*-game*.log"

// arbiter_play, with the game's story written to `out` as it goes.
bool game_log_play(FILE *out, Arbiter *arbiter, const GameOrder *order, GameRecord *record,
                   Error *error);
// The same, into a new file. That of a game that was abandoned is removed again.
bool game_log_play_into(const char *folder, int64_t run, Arbiter *arbiter, const GameOrder *order,
                        GameRecord *record, Error *error);
