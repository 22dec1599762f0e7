// What the commands that end in a report share.
#pragma once

#include "harness/cli/flags.h"

// Refuses a --junit file that cannot be written.
bool results_check_junit(const Call *call, Error *error);
// Prints the run's report, writes --junit, and sets the call's verdict. The verdict of a run that
// this process wrote is stored too.
bool results_show(Call *call, Ledger *ledger, bool stores_verdict, Error *error);
// Plays and shows, or with --dry-run lists what would be played.
bool results_play(Call *call, Plan *plan, Error *error);
