// Steers a race or a league: each batch goes to the lineups that the results so far call for.
#pragma once

#include "harness/schedule/scheduler.h"

// A league starts from the earlier runs in the ledger's database.
Steering *choosing_new(const Ledger *ledger, Error *error);
