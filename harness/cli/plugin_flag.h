// --plugin, and the games that a command can then name.
#pragma once

#include "harness/cli/command.h"

extern const Flag flag_plugin;

// Sets call->plugins, which the caller destroys whatever this returns. A dry run loads none.
bool call_open_plugins(Call *call, bool is_dry_run, Error *error);

// The game of the first argument. A `position`, which may be NULL, sets the board's size.
static inline Game *call_open_game(const Call *call, const char *position, Error *error) {
    return game_open_from(&call->plugins->games, call->arguments[0], position, error);
}
