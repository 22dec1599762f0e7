// Scripts, and the sources beside them that they may load.
#pragma once

#include "engine/base/error.h"

// Whether a program of this name runs scripts, as /usr/bin/python3.11 does.
bool script_is_interpreter(const char *program);
// Whether a file of this name is a script by its extension.
bool script_is_named(const char *path);

enum { SCRIPT_LINE_TEXT = 256 }; // Linux reads no more of it
// What follows the #! of the file's first line, within `line`; NULL if it has none.
char *script_first_line(const char *path, char line[SCRIPT_LINE_TEXT]);

// `name` is `path` as seen from the script's folder.
typedef bool NeighbourVisitor(void *context, const char *name, const char *path, Error *error);

// Visits, in the order of their names, the files in the script's language that lie in its folder,
// or anywhere below a folder there that one of them mentions. A shell script also has the
// programs that it mentions, and every language that it mentions. What is no script has none.
bool script_visit_neighbours(const char *script, NeighbourVisitor *visit, void *context,
                             Error *error);
