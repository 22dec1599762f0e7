// Reads a config's `tune`, and spells out the matches of the check and of the search.
#pragma once

#include "harness/config/expand.h"

// `defaults` has what the config says of all its matches.
bool tuning_read(const Reader *reader, const cJSON *node, const Entry *defaults);
