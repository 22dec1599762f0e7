// Bringing a database up to the current format.
#pragma once

#include "harness/store/sql.h"

// Refuses a newer format than ours.
bool migration_read_format(Store *store, int64_t *format, Error *error);
// A reader leaves the file as it is, and goes on with a temporary copy.
bool migration_upgrade(Store *store, int64_t format, bool only_reads, Error *error);
