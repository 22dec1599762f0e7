// A config's `tune`, and its player's ranges: `minimax:eval=own - k*opp,k=0..4`. A range may be a
// parameter's value, that of an engine's option or variable, or in braces an argument of its `cmd`.
#pragma once

#include "harness/config/entry.h"

// Adds the series of the check and of the search. `defaults` has what the config says of them all.
bool tuning_read(const Reader *reader, const cJSON *node, const Entry *defaults);

// Makes the ranges of a spec the plan's. Each starts in its middle, and a switch as it is written
// first. Databases of formats 1 and 2 have `numbers_only`: no switches and no arguments.
bool tuning_find_ranges(Plan *plan, const char *spec, bool numbers_only, Error *error);
// Makes that spec the plan's tuned player, with the starting values in the ranges' places.
void tuning_set_player(Plan *plan, const char *spec);
