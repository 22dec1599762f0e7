// The database as a file: its journal, its transactions, and whether it is still there.
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <linux/magic.h>

#include "harness/files.h"
#include "harness/store/sql.h"

enum { MANY_GAMES = 1000 };

static bool is_at(const char *path, const struct stat *file) {
    struct stat now;
    if (stat(path, &now) != 0)
        return errno != ENOENT && errno != ENOTDIR && errno != ESTALE;
    return is_same_inode(&now, file);
}

static const char *log_path(const Store *store) {
    return sqlite3_filename_wal(sqlite3_db_filename(store->db, "main"));
}

// Copying a file over the database keeps its inode, so its header must still be what we left.
static bool is_overwritten(const Store *store) {
    unsigned char header[HEADER_BYTES];
    ssize_t length = pread(store->descriptor, header, sizeof header, 0);
    if (length < 0 || store->is_new)
        return false;
    return length < HEADER_BYTES || !sql_header_is_ours(header) ||
           (store->uses_wal && header[HEADER_JOURNAL] != JOURNAL_WAL);
}

bool store_is_in_place(Store *store, Error *error) {
    bool overwritten = store->is_replaced || is_overwritten(store);
    bool has_log = store->uses_wal && is_at(log_path(store), &store->log);
    if (!store->is_lost && !overwritten && is_at(store->path, &store->file) &&
        has_log == store->uses_wal)
        return true;
    struct stat file;
    bool has_name = !overwritten && fstat(store->descriptor, &file) == 0 && file.st_nlink > 0;
    if (!store->is_lost && store->uses_wal) {
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        if (has_name)
            sqlite3_wal_checkpoint(store->db, "main");
        if (has_log) // it would damage the next database of this name
            unlink(log_path(store));
    }
    store->is_lost = true;
    return error_broken(error,
                        has_name ? "%s: the database or its log was moved or deleted while in "
                                   "use, so the latest games were not stored; put it back to resume"
                                 : "%s: the database was deleted or replaced while in use, and the "
                                   "games played into it are lost; run the command again",
                        store->path);
}

// Whether the file is in WAL mode, which another process may have chosen.
static bool note_journal(Store *store, Error *error) {
    if (!sql_run(store, "PRAGMA schema_version", NULL, error)) // reading opens the log
        return false;
    Query query = query_begin(store, "PRAGMA main.journal_mode", NULL);
    store->uses_wal = query_next(&query) && sqlite3_stricmp(query_text(&query, 0), "wal") == 0 &&
                      stat(log_path(store), &store->log) == 0;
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
    return !store->is_replaced || store_is_in_place(store, error);
}

bool store_begin(Store *store, Error *error) {
    store->has_written = true;
    return store_is_in_place(store, error) && (store->uses_wal || note_journal(store, error)) &&
           sql_take_turn(store, error) && sql_run(store, "BEGIN IMMEDIATE", NULL, error) &&
           has_our_run(store, error);
}

// Has the disk begin on the log now, so that the next checkpoint need not wait for all of it.
static void start_writing_log(const Store *store) {
    int log = open(log_path(store), O_RDONLY | O_CLOEXEC);
    if (log < 0)
        return;
    sync_file_range(log, 0, 0, SYNC_FILE_RANGE_WRITE);
    close(log);
}

bool store_end(Store *store, bool commit, Error *error) {
    bool writes = sqlite3_txn_state(store->db, "main") == SQLITE_TXN_WRITE;
    bool ok = commit && (!writes || store_is_in_place(store, error)) &&
              sql_run(store, "COMMIT", NULL, error);
    // After a full disk SQLite has rolled back by itself.
    if (!ok && !sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    sql_end_turn(store);
    if (ok && store->uses_wal && store->games_added >= MANY_GAMES)
        start_writing_log(store);
    store->games_added = 0;
    return ok;
}

bool sql_write(Store *store, const char *sql, const SqlValue *values, Error *error) {
    if (!sqlite3_get_autocommit(store->db))
        return sql_run(store, sql, values, error);
    return store_end(store, store_begin(store, error) && sql_run(store, sql, values, error), error);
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
    sqlite3_busy_handler(store->db, sql_wait_for_lock, store);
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
    if (store->uses_wal && store_is_in_place(store, &unused) && !leave_wal(store, 10) &&
        sql_take_turn(store, &unused))
        try_journal(store, "PRAGMA main.wal_checkpoint", 1); // others still use the log
    sql_end_turn(store);
}
