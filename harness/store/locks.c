// Waiting for other processes, and the locks that ours take beside SQLite's.
#include <errno.h>
#include <fcntl.h>

#include "harness/store/sql.h"

enum {
    LOCK_PATIENCE_MS = 3600 * 1000,
    LOCK_NOTICE_MS = 5000,
    LOCK_GRACE_MS = 400, // after a signal, to save the last games
};

int sql_wait_for_lock(void *context, int tries) {
    const Store *store = context;
    int waited = tries * LOCK_PAUSE_MS;
    bool hurried = store->give_up && atomic_load(store->give_up);
    if (waited >= (hurried ? LOCK_GRACE_MS : LOCK_PATIENCE_MS))
        return 0;
    if (waited == LOCK_NOTICE_MS)
        fprintf(stderr, "winrate: waiting for another program to unlock %s\n", store->path);
    sqlite3_sleep(LOCK_PAUSE_MS);
    return 1;
}

// Our locks are on single bytes, far past the end of the database and of SQLite's own lock bytes.
// The kernel lifts them however the process ends, so none is ever stale.
#define FIRST_LOCK_BYTE (INT64_C(1) << 50)

bool sql_try_lock(Store *store, int64_t byte, bool *locked, Error *error) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = FIRST_LOCK_BYTE + byte, .l_len = 1};
    *locked = fcntl(store->descriptor, F_OFD_SETLK, &lock) == 0;
    return *locked || errno == EAGAIN || errno == EACCES ||
           error_broken(error,
                        "%s: cannot lock the database (%s); choose a writable file on a file "
                        "system with locks",
                        store->path, strerror(errno));
}

bool sql_is_being_played(const Store *store) {
    struct flock runs = {.l_type = F_WRLCK, .l_start = FIRST_LOCK_BYTE + 1};
    return fcntl(store->descriptor, F_OFD_GETLK, &runs) == 0 && runs.l_type != F_UNLCK;
}

// Before 3.51.3, SQLite can lose pages when one connection checkpoints the log while another
// commits. Checkpoints happen within a commit or store_settle, so writers take turns at those.
bool sql_take_turn(Store *store, Error *error) {
    for (int tries = 0; store->uses_wal && !store->has_turn; tries++)
        if (!sql_try_lock(store, 0, &store->has_turn, error) ||
            (!store->has_turn && !sql_wait_for_lock(store, tries) &&
             !sql_fail(store, SQLITE_BUSY, error)))
            return false;
    return true;
}

void sql_end_turn(Store *store) {
    struct flock lock = {.l_type = F_UNLCK, .l_start = FIRST_LOCK_BYTE, .l_len = 1};
    if (store->has_turn)
        fcntl(store->descriptor, F_OFD_SETLK, &lock);
    store->has_turn = false;
}
