// Opening a database: a file that is not ours is refused before SQLite reads it.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/files.h"
#include "harness/store/sql.h"
#include "harness/store/tally_builder.h"

enum { ALWAYS_CHECKED_BYTES = 1 << 20 }; // reading more would hold up every command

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
    int64_t format;
    if (!check_header(store, error) || !sql_read_format(store, &format, error))
        return false;
    if (format == 0 && mode != STORE_CREATE)
        return error_input(error, "%s: the database is empty; play a run first", store->path);
    if (store->file.st_size <= ALWAYS_CHECKED_BYTES && !store_check(store, error))
        return false;
    return sql_script(store,
                      "PRAGMA foreign_keys = ON; PRAGMA temp_store = FILE; "
                      "PRAGMA page_size = 16384; PRAGMA wal_autocheckpoint = 512",
                      error) &&
           sql_upgrade(store, format, mode, error);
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
    store_keep_tallies(store, 0, NULL, 0);
    sql_disconnect(store);
    // Only now: closing any descriptor of a file drops SQLite's locks on it.
    if (store->descriptor >= 0)
        close(store->descriptor);
    free(store->path);
    free(store);
}

const char *store_path(const Store *store) {
    return store->path;
}
