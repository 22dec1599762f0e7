// Finds the file that a command runs. program_find uses no GLib: it also runs between fork and
// exec.
#pragma once

#include <limits.h>

#include "engine/base/error.h"

// Refuses a command that does not split into words, or that names no program.
bool program_check_command(const char *command, Error *error);
// Whether the path is on a disk mounted noexec.
bool program_is_on_noexec_disk(const char *path);
// The file that a command's first word runs in `folder`: a bare name is looked up on PATH.
// Returns 0, or the errno that running it would give, but EPERM for a noexec disk.
int program_find(const char *folder, const char *name, char path[PATH_MAX]);
// Breaks the run, with the usual fix for that errno. Always false.
bool program_refuse(int cause, const char *program, Error *error);
