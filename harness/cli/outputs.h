// No output of a command may overwrite one of its inputs, or another output.
#pragma once

#include "harness/cli/command.h"
#include "harness/config/config.h"

// Checks the files that the call's flags and arguments name, those of the players among them, and
// the standard streams. main does this before every command; one that reads a config does it again
// with the experiment, whose files then count too.
bool outputs_check(const Call *call, const Plan *plan, Error *error);
