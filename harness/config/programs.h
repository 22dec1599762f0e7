// The outside programs that an experiment starts.
#pragma once

#include "harness/plan/plan.h"

// `owner` is a player's label, or the game's name.
typedef bool ProgramVisitor(void *context, const char *owner, const Spec *spec, Error *error);

// Visits each game and each player that plays, once, if its spec has a `cmd`.
bool programs_visit(const Plan *plan, ProgramVisitor *visit, void *context, Error *error);
// Breaks the run if a program, its interpreter or its script is missing. Starts nothing, so it
// passes over those that have to be built.
bool programs_check(const Plan *plan, Error *error);
// The same, and then builds and checks the engines that come from git.
bool programs_prepare(const Plan *plan, bool quiet, Error *error);
