// The database. One Store belongs to one thread.
#pragma once

#include <glib.h>

#include "harness/store/journal.h"

// STORE_READ and STORE_WRITE need a database that exists. A foreign, damaged or newer one is
// refused and left as it is. Only a writer upgrades an older one: a reader works on a copy.
typedef enum { STORE_READ, STORE_WRITE, STORE_CREATE } StoreMode;

Store *store_open(const char *path, StoreMode mode, Error *error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

const char *store_path(const Store *store);
// Reads the whole file, and fails if it is damaged.
bool store_check(Store *store, Error *error);
