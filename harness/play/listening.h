// Overhears what a referee tells its bots in two games, which shows whether they differed.
#pragma once

#include "harness/play/history.h"
#include "harness/process/launcher.h"

// Start with the first field set.
typedef struct {
    int players;
    char *folder;
    Launcher launchers[MAX_SEATS];
} Listening;

// Makes the launchers for game 0 or 1, which listen to the players' commands.
bool listening_begin(Listening *listening, char *const *commands, int game);
Heard listening_end(Listening *listening);
