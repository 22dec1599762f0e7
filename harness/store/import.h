// Makes plans of the configs that the runs of formats 1 and 2 stored.
#pragma once

#include "harness/store/sql.h"

// The last step of the migration to format 3. It drops the old tables.
bool import_old_runs(Store *store, Error *error);
