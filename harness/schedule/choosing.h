// Steers a race or a league: each batch goes to the lineups that the results so far call for.
#pragma once

#include "harness/schedule/scheduler.h"

// A league starts from the earlier runs in the store. Call it outside a transaction.
Steering *choosing_new(Store *store, const Run *run, Error *error);
