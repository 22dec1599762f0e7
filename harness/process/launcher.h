// Referees may split a bot's command at blanks and know no quotes. A launcher is one plain word
// that stands for a command which has quotes: a script in memory, of which a `kill -9` leaves
// nothing.
#pragma once

#include "engine/base/error.h"

// Start from a zeroed one.
typedef struct {
    char *plain; // to hand to the referee; a launcher's name differs from thread to thread
    int script;  // 0 if the command is plain as it is
} Launcher;

// A stored command must have `command` in place of `plain`, which ends with this process.
// Replaces what it held. `command` is as a shell reads it, and gets the launcher's arguments.
bool launcher_set(Launcher *launcher, const char *command, Error *error);
void launcher_clear(Launcher *launcher);
