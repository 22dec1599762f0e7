// Opening a database: recognising it and migrating it.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/files.h"
#include "harness/store/sql.h"

extern const char embedded_schema_1_sql[];

// Entry n - 1 takes a database from version n - 1 to n. Released entries never change.
static const char *const migrations[] = {embedded_schema_1_sql};

enum {
    SCHEMA_VERSION = COUNT_OF(migrations),
    APPLICATION_ID = 0x57494e52,    // "WINR"
    ALWAYS_CHECKED_BYTES = 1 << 20, // reading more would hold up every command
};

static bool refuse_foreign(const Store *store, Error *error) {
    return error_input(error,
                       "%s: this is no winrate database, and it was left as it is; choose "
                       "another file",
                       store->path);
}

bool sql_header_is_ours(const unsigned char header[HEADER_BYTES]) {
    return memcmp(header, "SQLite format 3", 16) == 0 && memcmp(header + 68, "WINR", 4) == 0;
}

// Reads the header as bytes, since a query could replay another program's journal into its file.
static bool check_header(const Store *store, Error *error) {
    unsigned char header[HEADER_BYTES];
    return store->file.st_size == 0 ||
           (pread(store->descriptor, header, sizeof header, 0) == HEADER_BYTES &&
            sql_header_is_ours(header)) ||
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
    if (status != SQLITE_OK)
        return sql_fail(store, status, error);
    sqlite3_busy_handler(store->db, sql_wait_for_lock, store);
    flags = sqlite3_db_readonly(store->db, "main") ? O_RDONLY : O_RDWR;
    store->descriptor = open(store->path, flags | O_CLOEXEC);
    return (store->descriptor >= 0 && fstat(store->descriptor, &store->file) == 0) ||
           error_broken(error, "%s: cannot open the database (%s)", store->path, strerror(errno));
}

static bool prepare(Store *store, StoreMode mode, Error *error) {
    int64_t version;
    if (!check_header(store, error) || !read_version(store, &version, error))
        return false;
    if (version == 0 && mode != STORE_CREATE)
        return error_input(error, "%s: the database is empty; play a run first", store->path);
    if (store->file.st_size <= ALWAYS_CHECKED_BYTES && !store_check(store, error))
        return false;
    store->is_new = version == 0;
    bool ok = run_script(store, "PRAGMA foreign_keys = ON; PRAGMA temp_store = FILE", error) &&
              (version == SCHEMA_VERSION || migrate(store, error));
    store->is_new = false;
    return ok;
}

Store *store_open(const char *path, StoreMode mode, Error *error) {
    Store *store = allocate(1, sizeof *store, error);
    if (!store)
        return NULL;
    store->descriptor = -1;
    store->path = duplicate(path, error);
    if (store->path && open_file(store, mode, error) && prepare(store, mode, error))
        return store;
    store_close(store);
    return NULL;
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
    if (store->descriptor >= 0)
        close(store->descriptor);
    free(store->path);
    free(store);
}

const char *store_path(const Store *store) {
    return store->path;
}
