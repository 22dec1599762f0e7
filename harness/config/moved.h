// Finds the files of a stored run that are no longer where they were, by their content.
#pragma once

#include "harness/plan/plan.h"

// The new path of each such file that is in the working folder or below it, by its old path.
GHashTable *moves_find(const Plan *stored);
// Turns the paths of a spec to where its files are now. Returns whether any changed.
bool moves_apply(GHashTable *moves, Spec *spec);
