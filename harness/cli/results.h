// What the commands that end in a report share.
#pragma once

#include "harness/cli/flags.h"

// Refuses a --junit file that cannot be written.
bool results_check_junit(const Call *call, Error *error);
// Prints the run's report, writes --junit, and sets the call's verdict.
bool results_show(Call *call, Store *store, int64_t run, Error *error);
// The same for a run that this process wrote, whose verdict is stored too.
bool results_conclude(Call *call, Store *store, int64_t run, Error *error);
// Plays and concludes, or with --dry-run lists what would be played.
bool results_play(Call *call, const Experiment *experiment, Error *error);
