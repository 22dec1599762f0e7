// The configs that come with the program.
#pragma once

#include "engine/error.h"

// The path to read for a CONFIG argument: itself if that file exists, or else the bundled config
// of that name. The caller frees it.
char *bundled_config_path(const char *name, Error *error);
