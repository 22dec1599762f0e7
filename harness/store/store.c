// Opening a database: recognising it, migrating it, and choosing its journal.
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <linux/magic.h>

#include "engine/base/text.h"
#include "harness/files.h"
#include "harness/store/sql.h"

extern const char embedded_schema_1_sql[];

// Entry n - 1 takes a database from version n - 1 to n. Released entries never change.
static const char *const migrations[] = {embedded_schema_1_sql};

enum {
    SCHEMA_VERSION = COUNT_OF(migrations),
    APPLICATION_ID = 0x57494e52, // "WINR"
    LOCK_PAUSE_MS = 2,
    LOCK_PATIENCE_MS = 3600 * 1000,
    LOCK_NOTICE_MS = 5000,
    LOCK_GRACE_MS = 400,             // after a signal, to save the last games
    ALWAYS_CHECKED_BYTES = 64 << 20, // reading more for each command would take too long
};

static int wait_for_lock(void *context, int tries) {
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

static bool refuse_foreign(const Store *store, Error *error) {
    return error_input(error,
                       "%s: this is no winrate database, and it was left as it is; choose "
                       "another file",
                       store->path);
}

// Reads the header as bytes, since a query could replay another program's journal into its file.
static bool check_header(Store *store, int64_t *bytes, Error *error) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    unsigned char header[72];
    int status = sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (status == SQLITE_OK)
        status = file->pMethods->xFileSize(file, &size);
    if (status != SQLITE_OK)
        return sql_fail(store, status, error);
    *bytes = size;
    return size == 0 ||
           (file->pMethods->xRead(file, header, sizeof header, 0) == SQLITE_OK &&
            memcmp(header, "SQLite format 3", 16) == 0 && memcmp(header + 68, "WINR", 4) == 0) ||
           refuse_foreign(store, error);
}

static bool read_version(Store *store, int64_t *version, Error *error) {
    if (!sql_integer(store, "PRAGMA user_version", NULL, version, error))
        return false;
    return (*version >= 0 && *version <= SCHEMA_VERSION) ||
           error_input(error,
                       "%s: a newer winrate wrote this database (format %" PRId64 "; this "
                       "one reads up to %d), and it was left as it is; upgrade winrate, or choose "
                       "another file",
                       store->path, *version, SCHEMA_VERSION);
}

static bool run_script(Store *store, const char *script, Error *error) {
    int status = sqlite3_exec(store->db, script, NULL, NULL, NULL);
    return status == SQLITE_OK || sql_fail(store, status, error);
}

static bool migrate(Store *store, Error *error) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    // The version is read again under the lock: another process may have migrated meanwhile.
    int64_t version = 0;
    bool ok = store_begin(store, error) && read_version(store, &version, error);
    for (; ok && version < SCHEMA_VERSION; version++)
        ok = run_script(store, migrations[version], error);
    return store_end(store, ok && run_script(store, stamp, error), error);
}

bool store_check(Store *store, Error *error) {
    Query query = query_begin(store, "PRAGMA quick_check(1)", NULL);
    if (query_next(&query) && sqlite3_stricmp(query_text(&query, 0), "ok") != 0)
        query.status = SQLITE_CORRUPT;
    return query_end(&query, error);
}

static bool open_file(Store *store, StoreMode mode, Error *error) {
    struct stat file;
    bool exists = stat(store->path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode))
        return error_input(error, "%s: this is no plain file; name a database file", store->path);
    if (!exists && mode != STORE_CREATE)
        return error_input(error,
                           "%s: cannot read the database (%s); play a run first, or name "
                           "another file",
                           store->path, strerror(errno));
    if (!exists && !create_folders_for(store->path, error))
        return false;
    // With "./" in front, SQLite sees no special meaning in ":memory:" or "file:".
    char *name = text_printf(error, "%s%s", *store->path == '/' ? "" : "./", store->path);
    if (!name)
        return false;
    // Readers open for writing too, where they may, to recover from a killed writer.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (exists ? 0 : SQLITE_OPEN_CREATE);
    int status = sqlite3_open_v2(name, &store->db, flags, NULL);
    free(name);
    if (status == SQLITE_OK)
        status = sqlite3_busy_handler(store->db, wait_for_lock, store);
    return status == SQLITE_OK || sql_fail(store, status, error);
}

static bool prepare(Store *store, StoreMode mode, Error *error) {
    int64_t bytes, version;
    if (!check_header(store, &bytes, error) || !read_version(store, &version, error))
        return false;
    if (version == 0 && mode != STORE_CREATE)
        return error_input(error, "%s: the database is empty; play a run first", store->path);
    if (bytes <= ALWAYS_CHECKED_BYTES && !store_check(store, error))
        return false;
    return run_script(store, "PRAGMA foreign_keys = ON; PRAGMA temp_store = FILE", error) &&
           (version == SCHEMA_VERSION || migrate(store, error));
}

Store *store_open(const char *path, StoreMode mode, Error *error) {
    Store *store = allocate(1, sizeof *store, error);
    if (!store)
        return NULL;
    store->claim_descriptor = -1;
    store->path = duplicate(path, error);
    if (store->path && open_file(store, mode, error) && prepare(store, mode, error))
        return store;
    store_close(store);
    return NULL;
}

static bool is_on_local_disk(const char *path) {
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC,
                                     0x2fc12fc1 /* ZFS */};
    struct statfs system;
    bool known = statfs(path, &system) == 0;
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
    sqlite3_busy_handler(store->db, wait_for_lock, store);
    return status == SQLITE_OK;
}

// With a write-ahead log, readers and the writer never wait for each other. But the log does not
// work on network file systems, and a copy made without it loses games: so it is used only on a
// local disk, and only until store_settle.
void store_expect_writes(Store *store) {
    if (!store->uses_wal && is_on_local_disk(store->path))
        store->uses_wal =
            try_journal(store, "PRAGMA main.journal_mode = WAL; PRAGMA synchronous = NORMAL", 100);
}

void store_settle(Store *store) {
    if (store->uses_wal &&
        !try_journal(store, "PRAGMA main.journal_mode = DELETE; PRAGMA synchronous = FULL", 10))
        try_journal(store, "PRAGMA main.wal_checkpoint", 1); // others still use the log
    store->uses_wal = false;
}

void store_watch(Store *store, const atomic_bool *give_up) {
    store->give_up = give_up;
}

void store_close(Store *store) {
    if (!store)
        return;
    sqlite3_finalize(store->add_game);
    sqlite3_finalize(store->add_seen);
    sqlite3_close(store->db);
    // Only now: closing any descriptor of a file drops SQLite's locks on it.
    if (store->claim_descriptor >= 0)
        close(store->claim_descriptor);
    free(store->path);
    free(store);
}

const char *store_path(const Store *store) {
    return store->path;
}
