// What winrate builds once and keeps: under $XDG_CACHE_HOME/winrate, or else ~/.cache/winrate.
#pragma once

#include "engine/base/error.h"

// The absolute path of the folder for one kind of thing, which this makes. The caller frees it.
char *cache_folder(const char *kind, Error *error);
