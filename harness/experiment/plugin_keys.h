// A config's plug-ins, and what a stored config says of their games so that reports need no rules.
#pragma once

#include "harness/experiment/keys.h"
#include "harness/format/json.h"

// Adds the config's plug-ins to the experiment's.
bool plugin_keys_read(const Reader *reader, const Fields *fields);
// Fills in the game if it is not loaded, from `plugin_games` or else for this many players.
bool plugin_keys_describe(const Reader *reader, GameVariant *variant, int players);
// Both keys.
void plugin_keys_write(Json *json, const Experiment *experiment);
