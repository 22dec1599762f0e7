// Sharing the database with other processes: transactions, locks and the write-ahead log.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "engine/base/error.h"

typedef struct Store Store;

// A transaction, which every write needs. store_end rolls back, and fails, unless `commit`; it may
// follow a failed begin.
bool store_begin(Store *store, Error *error);
// One that sees one moment of a run that is still being played.
bool store_begin_reading(Store *store, Error *error);
bool store_end(Store *store, bool commit, Error *error);

// Call these around many writes. After the second, the database is one file again.
bool store_expect_writes(Store *store, Error *error);
void store_settle(Store *store);
// Fails if the file has been deleted, moved or replaced. Each transaction that writes checks it.
bool store_is_in_place(Store *store, Error *error);

// Makes the run ours until the store is closed or the process ends, unless another process has it.
bool store_claim_run(Store *store, int64_t id, bool *claimed, Error *error);
// Whether another process has claimed a run.
bool store_is_being_played(const Store *store);

// Once *give_up is set, a wait for another process's lock soon ends.
void store_watch(Store *store, const atomic_bool *give_up);
// SQLite's busy handler, for a Store.
int store_wait_for_lock(void *context, int tries);
