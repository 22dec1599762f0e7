// Finds and reads a config, and the files that it names. The caller frees what these return.
#pragma once

#include <glib.h>

#include "engine/base/spec.h"

// Valid UTF-8, less its byte order mark, and with lines that end in '\n'.
char *source_read(const char *path, Error *error);
char *source_decode(const char *name, const char *bytes, size_t length, Error *error);
// "NAME:LINE:COLUMN", counted from 1 and in characters.
char *source_place(const char *name, const char *text, const char *at);

// `path` as seen from `folder`.
char *paths_join(const char *folder, const char *path);
// The absolute path of a readable file (PARAM_FILE) or of a folder (PARAM_FOLDER).
char *paths_resolve(const char *folder, const char *path, ParamType type, Error *error);
// Finishes a spec, and makes its paths absolute. Refuses those that lead nowhere, and bad quoting.
bool paths_finish_spec(Spec *spec, const char *folder, Error *error);

// The configs that come with the program: sorted, without ".json", and for g_strfreev.
char **bundled_names(void);
// The path to read for a CONFIG argument: itself if that file exists, or else the bundled config.
char *bundled_config_path(const char *name, Error *error);
