#pragma once

#include <stdint.h>

extern const char winrate_version[];
// A hash of the sources. Games are resumed and merged only within one build.
extern const char winrate_build[];
// A hash of the code that built-in players' games depend on, without its comments and messages.
// Their games are reused only while it stays the same.
extern const uint64_t winrate_playing_code;
