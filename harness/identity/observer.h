// Fills the manifests of a run in play from the supervisors' sightings, and notices changes.
#pragma once

#include "harness/identity/manifest.h"

typedef struct Observer Observer;

// The plan's programs report to it from now on.
Observer *observer_start(GPtrArray *manifests, Error *error);
// Fails, naming the file, if one has changed. If it passes, the games that ended before the call
// are sound, and the manifests have all that they read. It costs one stat a file.
bool observer_check(Observer *observer, Error *error);
// Once the programs have ended.
void observer_free(Observer *observer);
