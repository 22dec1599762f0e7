#include "harness/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "harness/store/migration.h"
#include "harness/store/sql.h"
#include "harness/support/files.h"

enum { ALWAYS_CHECKED_BYTES = 2 << 20 }; // reading more would hold up every command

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
    g_autofree char *name = g_strconcat(*store->path == '/' ? "" : "./", store->path, NULL);
    // Readers open for writing too, where they may, to recover from a killed writer.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (exists ? 0 : SQLITE_OPEN_CREATE);
    int status = sqlite3_open_v2(name, &store->db, flags, NULL);
    if (status != SQLITE_OK)
        return sql_fail(store, status, error);
    sqlite3_busy_handler(store->db, store_wait_for_lock, store);
    flags = sqlite3_db_readonly(store->db, "main") ? O_RDONLY : O_RDWR;
    store->descriptor = open(store->path, flags | O_CLOEXEC);
    if (store->descriptor < 0 || fstat(store->descriptor, &store->file) != 0)
        return error_broken(error, "%s: cannot open the database (%m)", store->path);
    // A reader leaves a killed run's log as it finds it.
    if (mode == STORE_READ && access(sql_log_path(store), F_OK) == 0 &&
        !store_is_being_played(store))
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return store->file.st_size == 0 || sql_file_is_ours(store) ||
           error_input(error,
                       "%s: this is no winrate database, and it was left as it is; choose "
                       "another file",
                       store->path);
}

static bool prepare(Store *store, StoreMode mode, Error *error) {
    int64_t format;
    if (!migration_read_format(store, &format, error))
        return false;
    if (format == 0 && mode != STORE_CREATE)
        return error_input(error, "%s: the database is empty; play a run first", store->path);
    // Large pages take fewer calls to write. The default cache would grow with them.
    return (store->file.st_size > ALWAYS_CHECKED_BYTES || store_check(store, error)) &&
           sql_script(store,
                      "PRAGMA temp_store = FILE; PRAGMA page_size = 32768; "
                      "PRAGMA cache_size = -1000; PRAGMA wal_autocheckpoint = 512",
                      error) &&
           migration_upgrade(store, format, mode == STORE_READ, error);
}

Store *store_open(const char *path, StoreMode mode, Error *error) {
    g_autoptr(Store) store = g_new(Store, 1);
    *store = (Store){.path = g_strdup(path), .descriptor = -1};
    return open_file(store, mode, error) && prepare(store, mode, error) ? g_steal_pointer(&store)
                                                                        : NULL;
}

void store_close(Store *store) {
    if (!store)
        return;
    sql_disconnect(store);
    // Only now: closing any descriptor of a file drops SQLite's locks on it.
    if (store->descriptor >= 0)
        close(store->descriptor);
    g_free(store->path);
    g_free(store);
}

const char *store_path(const Store *store) {
    return store->path;
}
