// The weights file; docs/training.md gives its layout.
#pragma once

#include "strategies/learner/network.h"

#define WEIGHTS_MAGIC "winrate weights\n"

enum { WEIGHTS_VERSION = 1, WEIGHTS_MAGIC_SIZE = sizeof WEIGHTS_MAGIC - 1 };

// The whole file, for free().
uint8_t *weights_encode(const Network *network, const Game *game, size_t *size, Error *error);
// Reads any bytes at all, and accepts only an intact network for this game. These two leave
// nothing to destroy when they fail.
bool weights_parse(const uint8_t *bytes, size_t size, const Game *game, Network *network,
                   Error *error);
bool weights_load(const char *path, const Game *game, Network *network, Error *error);
