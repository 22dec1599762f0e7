#pragma once

#include <stdint.h>

#include "engine/base/error.h"

// A seed is any whole number that fits in 64 bits.
bool seed_parse(const char *text, uint64_t *seed, Error *error);
