// The engine protocols, and which of them carries which game.
#pragma once

#include "harness/engines/client.h"

#define PROTOCOL_DEFAULTS \
    "ugi and gtp set margin=1000 and grace=5; codecup clock=30, margin=0, grace=0.3 and restart"

extern const char *const protocol_names[]; // ends in NULL

// The first that can carry the game, or NULL.
const Protocol *protocol_find(const Game *game);
// The same, unless the user has chosen among protocol_names.
const Protocol *protocol_choose(const Game *game, const ParamValue *choice, Error *error);
