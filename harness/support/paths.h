// The paths in a config. The caller frees what these return.
#pragma once

#include "engine/base/spec.h"

// `path` as seen from `folder`.
char *paths_join(const char *folder, const char *path, Error *error);
// The absolute path of a readable file (PARAM_FILE) or of a folder (PARAM_FOLDER).
char *paths_resolve(const char *folder, const char *path, ParamType type, Error *error);
// Makes a finished spec's paths absolute. Refuses those that lead nowhere, and broken quoting.
bool paths_resolve_spec(Spec *spec, const char *folder, Error *error);
