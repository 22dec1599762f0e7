// Gives the rows of a stored plan their games again.
#pragma once

#include "harness/plan/plan.h"

// Touches no file, so that a run can be reported after its programs are gone. A plug-in's game has
// no rules, unless `loaded`, which may be NULL, has it.
bool plan_open_games(Plan *plan, const Plugins *loaded, Error *error);
