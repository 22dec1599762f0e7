// The command line of a user's referee.
#pragma once

#include "harness/engines/referee_game.h"

// What a shell in the referee's folder would start that engine by. The caller frees it.
char *referee_game_seat_command(const RefereeGame *game, const char *engine, Error *error);
// The referee's command with its placeholders filled in, as words for words_split. The caller
// frees it.
char *referee_game_command(const RefereeGame *game, const char *const *seats, const char *seed,
                           Error *error);
