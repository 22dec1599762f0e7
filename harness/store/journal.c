#include "harness/store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "engine/base/param.h"
#include "harness/store/sql.h"

enum { MANY_GAMES = 1000 };
enum {
    LOCK_PAUSE_MS = 2,
    LOCK_PATIENCE_MS = 3600 * 1000,
    LOCK_NOTICE_MS = 5000,
    LOCK_GRACE_MS = 400, // after a signal, to save the last games
};

void store_watch(Store *store, const atomic_bool *give_up) {
    store->give_up = give_up;
}

int store_wait_for_lock(void *context, int tries) {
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
// Byte 0 is the writers' turn, and byte n the claim on run n.
// The kernel lifts them however the process ends, so none is ever stale.
#define FIRST_LOCK_BYTE (INT64_C(1) << 50)

static bool try_lock(Store *store, int64_t byte, bool *locked, Error *error) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = FIRST_LOCK_BYTE + byte, .l_len = 1};
    *locked = fcntl(store->descriptor, F_OFD_SETLK, &lock) == 0;
    return *locked || errno == EAGAIN || errno == EACCES ||
           error_broken(error,
                        "%s: cannot lock the database (%s); choose a writable file on a file "
                        "system with locks",
                        store->path, strerror(errno));
}

bool store_is_being_played(const Store *store) {
    struct flock runs = {.l_type = F_WRLCK, .l_start = FIRST_LOCK_BYTE + 1};
    return fcntl(store->descriptor, F_OFD_GETLK, &runs) == 0 && runs.l_type != F_UNLCK;
}

// Before 3.51.3, SQLite can lose pages when one connection checkpoints the log while another
// commits. Checkpoints happen within a commit or store_settle, so writers take turns at those.
static bool take_turn(Store *store, Error *error) {
    for (int tries = 0; store->uses_wal && !store->has_turn; tries++)
        if (!try_lock(store, 0, &store->has_turn, error) ||
            (!store->has_turn && !store_wait_for_lock(store, tries) &&
             !sql_fail(store, SQLITE_BUSY, error)))
            return false;
    return true;
}

static void end_turn(Store *store) {
    struct flock lock = {.l_type = F_UNLCK, .l_start = FIRST_LOCK_BYTE, .l_len = 1};
    if (store->has_turn)
        fcntl(store->descriptor, F_OFD_SETLK, &lock);
    store->has_turn = false;
}

bool store_claim_run(Store *store, int64_t id, bool *claimed, Error *error) {
    if (!try_lock(store, id, claimed, error))
        return false;
    store->claimed_run = id;
    return sql_integer(store, "SELECT identity FROM runs WHERE id = ?", SQL_VALUES(SQL_INTEGER(id)),
                       &store->claimed_identity, error);
}

bool store_is_in_place(Store *store, Error *error) {
    return sql_is_in_place(store, error);
}

bool store_begin_reading(Store *store, Error *error) {
    return sql_run(store, "BEGIN", NULL, error);
}

// Whether the file is in WAL mode, which another process may have chosen.
static bool note_journal(Store *store, Error *error) {
    if (!sql_run(store, "PRAGMA schema_version", NULL, error)) // reading opens the log
        return false;
    Query query = query_begin(store, "PRAGMA main.journal_mode", NULL);
    store->uses_wal = query_next(&query) && sqlite3_stricmp(query_text(&query, 0), "wal") == 0 &&
                      stat(sql_log_path(store), &store->log) == 0;
    return query_end(&query, error);
}

// Without the log, one of our databases that is copied over this one has a header like its own.
static bool has_our_run(Store *store, Error *error) {
    int64_t identity = store->claimed_identity;
    if (store->claimed_run && !store->uses_wal &&
        !sql_integer(store, "SELECT identity FROM runs WHERE id = ?",
                     SQL_VALUES(SQL_INTEGER(store->claimed_run)), &identity, error))
        return false;
    store->is_replaced |= identity != store->claimed_identity;
    return !store->is_replaced || sql_is_in_place(store, error);
}

bool store_begin(Store *store, Error *error) {
    store->has_written = true;
    return sql_is_in_place(store, error) && (store->uses_wal || note_journal(store, error)) &&
           take_turn(store, error) && sql_run(store, "BEGIN IMMEDIATE", NULL, error) &&
           has_our_run(store, error);
}

// Has the disk begin on the log now, so that the next checkpoint need not wait for all of it.
static void start_writing_log(const Store *store) {
    int log = open(sql_log_path(store), O_RDONLY | O_CLOEXEC);
    if (log < 0)
        return;
    sync_file_range(log, 0, 0, SYNC_FILE_RANGE_WRITE);
    close(log);
}

bool store_end(Store *store, bool commit, Error *error) {
    bool writes = sqlite3_txn_state(store->db, "main") == SQLITE_TXN_WRITE;
    bool ok = commit && (!writes || sql_is_in_place(store, error)) &&
              sql_run(store, "COMMIT", NULL, error);
    // After a full disk SQLite has rolled back by itself.
    if (!ok && !sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    end_turn(store);
    if (ok && store->uses_wal && store->games_added >= MANY_GAMES)
        start_writing_log(store);
    store->games_added = 0;
    return ok;
}

static bool is_on_local_disk(const Store *store) {
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC,
                                     0x2fc12fc1 /* ZFS */};
    struct statfs system;
    bool known = fstatfs(store->descriptor, &system) == 0;
    for (size_t i = 0; known && i < COUNT_OF(local); i++)
        if ((uint32_t)system.f_type == local[i])
            return true;
    return false;
}

// A change of journal fails while others use the file. Either journal is right, so that is no
// error.
static bool try_journal(Store *store, const char *pragma, int tries) {
    sqlite3_busy_handler(store->db, NULL, NULL);
    int status;
    while ((status = sqlite3_exec(store->db, pragma, NULL, NULL, NULL)) == SQLITE_BUSY && --tries)
        sqlite3_sleep(LOCK_PAUSE_MS);
    sqlite3_busy_handler(store->db, store_wait_for_lock, store);
    return status == SQLITE_OK;
}

static bool leave_wal(Store *store, int tries) {
    bool left =
        try_journal(store, "PRAGMA main.journal_mode = DELETE; PRAGMA synchronous = FULL", tries);
    store->uses_wal &= !left;
    return left;
}

// With a write-ahead log, readers and the writer never wait for each other. But the log does not
// work on network file systems, and a copy made without it loses games: so it is used only on a
// local disk, and only until store_settle.
bool store_expect_writes(Store *store, Error *error) {
    if (!note_journal(store, error))
        return false;
    if (!is_on_local_disk(store)) // where a killed run's file may have been copied
        return !store->uses_wal || leave_wal(store, 100) ||
               error_broken(error,
                            "%s: another program uses a write-ahead log on it, which is unsafe on "
                            "this file system; end that program",
                            store->path);
    try_journal(store, "PRAGMA main.journal_mode = WAL; PRAGMA synchronous = NORMAL", 100);
    return note_journal(store, error);
}

void store_settle(Store *store) {
    Error unused;
    if (store->uses_wal && sql_is_in_place(store, &unused) && !leave_wal(store, 10) &&
        take_turn(store, &unused))
        try_journal(store, "PRAGMA main.wal_checkpoint", 1); // others still use the log
    end_turn(store);
}
