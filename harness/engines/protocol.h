// The engine protocols, and which of them carries which game.
#pragma once

#include "engine/game.h"

typedef enum { PROTOCOL_UGI, PROTOCOL_CODECUP } Protocol;

extern const char *const protocol_names[]; // ends in NULL

// The one protocol that can carry the game; false if there is none.
bool protocol_find(const Game *game, Protocol *protocol);
// The same, refusing a user's choice of another.
bool protocol_choose(const Game *game, const ParamValue *choice, Protocol *protocol, Error *error);
