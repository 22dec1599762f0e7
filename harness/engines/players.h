// The parameters of the `engine` player, which is an outside program.
#pragma once

#include "harness/engines/client.h"

// The built-in strategies, and `engine` for outside programs.
extern const Catalog player_catalog;

// Gives the engine another spec for its next game, with no restart. False if the spec differs in
// more than the limits and the values of the options.
bool engine_reconfigure(Client *client, const char *spec);

// Where an `engine` runs: its `dir`, or the build of its commit, made now if need be and then
// announced under `name`, unless that is NULL. The caller frees it.
char *engine_folder(const Spec *spec, const char *name, Error *error);
// What a shell in the folder `from` would start that engine by. The caller frees it.
char *engine_command_line(const char *engine, const char *from, Error *error);

// Refuses a player that cannot begin a game from an opening.
bool player_check_openings(const Game *game, const Spec *spec, Error *error);

// The most file descriptors that one `engine` player has open at once.
enum { ENGINE_DESCRIPTORS = 8 };
