// The player of a tuning, as a config writes it, and its starting values.
#pragma once

#include "harness/config/ranges.h"
#include "harness/config/reader.h"

// `start` may be NULL. The player's text is then its full spec, with the starting values.
bool tuned_player_read(const Reader *reader, const cJSON *node, const cJSON *start,
                       RangedSpec *player);
