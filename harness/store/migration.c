// Bringing a database up to the current format.
#include <inttypes.h>

#include "harness/store/sql.h"

extern const char embedded_schema_1_sql[], embedded_schema_2_sql[];

// Entry n - 1 takes a database from format n - 1 to n. Released entries never change.
static const char *const migrations[] = {embedded_schema_1_sql, embedded_schema_2_sql};

enum { FORMAT = COUNT_OF(migrations), APPLICATION_ID = 0x57494e52 /* "WINR" */ };

bool sql_read_format(Store *store, int64_t *format, Error *error) {
    if (!sql_integer(store, "PRAGMA user_version", NULL, format, error))
        return false;
    return (*format >= 0 && *format <= FORMAT) ||
           error_input(error,
                       "%s: a newer winrate wrote this database (format %" PRId64 "; this "
                       "one reads up to %d), and it was left as it is; upgrade winrate, or choose "
                       "another file",
                       store->path, *format, FORMAT);
}

static bool migrate(Store *store, bool is_copy, Error *error) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, FORMAT);
    // The format is read again under the lock: another process may have migrated meanwhile.
    int64_t format = 0;
    bool ok = store_begin(store, error) && sql_read_format(store, &format, error) &&
              (format == FORMAT || is_copy || !sql_is_being_played(store) ||
               error_input(error,
                           "%s: an older winrate is playing a run in it; wait for that to end, or "
                           "choose another file",
                           store->path));
    for (; ok && format < FORMAT; format++)
        ok = sql_script(store, migrations[format], error);
    return store_end(store, ok && sql_script(store, stamp, error), error);
}

// Leaves the file for a temporary copy of it.
static bool switch_to_copy(Store *store, Error *error) {
    sqlite3 *copy;
    int status = sqlite3_open_v2("", &copy, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (status == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", store->db, "main");
        status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
        sqlite3_backup_finish(backup);
    }
    if (status != SQLITE_DONE) {
        sqlite3_close(copy);
        return sql_fail(store, status, error);
    }
    sql_disconnect(store);
    store->db = copy;
    store->uses_wal = false;
    return true;
}

bool sql_upgrade(Store *store, int64_t format, StoreMode mode, Error *error) {
    store->is_new = format == 0;
    bool ok = format == FORMAT || migrate(store, false, error) ||
              (mode == STORE_READ && switch_to_copy(store, error) && migrate(store, true, error));
    store->is_new = false;
    return ok;
}
