#include "harness/store/migration.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/store/import.h"
#include "harness/store/journal.h"

extern const char embedded_schema_1_sql[], embedded_schema_2_sql[], embedded_schema_3_sql[];

// Entry n - 1 takes a database from format n - 1 to n. Released entries never change.
static const char *const migrations[] = {embedded_schema_1_sql, embedded_schema_2_sql,
                                         embedded_schema_3_sql};

enum { FORMAT = G_N_ELEMENTS(migrations), APPLICATION_ID = 0x57494e52 /* "WINR" */ };

bool migration_read_format(Store *store, int64_t *format, Error *error) {
    if (!sql_integer(store, "PRAGMA user_version", NULL, format, error))
        return false;
    return (*format >= 0 && *format <= FORMAT) ||
           error_input(error,
                       "%s: a newer winrate wrote this database (format %" PRId64 "; this "
                       "one reads up to %d), and it was left as it is; upgrade winrate, or choose "
                       "another file",
                       store->path, *format, FORMAT);
}

// Opens *copy at `path`, which is "" for a temporary file.
static int copy_database(sqlite3 *source, const char *path, sqlite3 **copy) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    int status = sqlite3_open_v2(path, copy, flags, NULL);
    if (status != SQLITE_OK)
        return status;
    sqlite3_backup *backup = sqlite3_backup_init(*copy, "main", source, "main");
    status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(*copy);
    sqlite3_backup_finish(backup);
    return status == SQLITE_DONE ? SQLITE_OK : status;
}

static bool switch_to_copy(Store *store, Error *error) {
    sqlite3 *copy;
    int status = copy_database(store->db, "", &copy);
    if (status != SQLITE_OK) {
        sqlite3_close(copy);
        return sql_fail(store, status, error);
    }
    sql_disconnect(store);
    store->db = copy;
    store->uses_wal = false;
    return true;
}

// A connection that holds the lock for writing cannot be copied from, so another one is.
static bool keep_old_file(Store *store, int64_t format, char **path, Error *error) {
    const char *own = sqlite3_db_filename(store->db, "main");
    *path = g_strdup_printf("%s.format-%" PRId64, own, format);
    for (int copy = 2; access(*path, F_OK) == 0; copy++) {
        g_free(*path);
        *path = g_strdup_printf("%s.format-%" PRId64 ".%d", own, format, copy);
    }
    sqlite3 *source, *copy = NULL;
    int status = sqlite3_open_v2(own, &source, SQLITE_OPEN_READONLY, NULL);
    if (status == SQLITE_OK)
        status = copy_database(source, *path, &copy);
    sqlite3_close(copy);
    sqlite3_close(source);
    return status == SQLITE_OK || sql_fail(store, status, error);
}

// Only the build that began a run can finish it, and that build cannot open the upgraded file.
static bool announce(Store *store, int64_t format, char **kept, Error *error) {
    if (store_is_being_played(store))
        return error_input(error,
                           "%s: an older winrate is playing a run in it; wait for that to end, or "
                           "choose another file",
                           store->path);
    int64_t unfinished;
    if (!sql_integer(store, "SELECT max(id) FROM runs WHERE NOT finished", NULL, &unfinished,
                     error))
        return false;
    fprintf(stderr,
            "winrate: upgrading %s from format %" PRId64 " to %d, which older builds cannot open\n",
            store->path, format, FORMAT);
    if (unfinished && !keep_old_file(store, format, kept, error))
        return false;
    if (unfinished)
        fprintf(stderr,
                "winrate: run %" PRId64 " is unfinished; the build that began it can finish it in "
                "the copy %s\n",
                unfinished, *kept);
    return true;
}

static bool run_migration(Store *store, const char *script, Error *error) {
    int status = sqlite3_exec(store->db, script, NULL, NULL, NULL);
    if (status == SQLITE_ERROR)
        return error_input(error,
                           "%s: cannot upgrade the database, and it was left as it is: %s; if that "
                           "is a table or a view of your own, rename it",
                           store->path, sqlite3_errmsg(store->db));
    return status == SQLITE_OK || sql_fail(store, status, error);
}

static bool migrate(Store *store, bool is_copy, Error *error) {
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, FORMAT);
    g_autofree char *kept = NULL;
    // With these, the user's own views and tables are neither checked nor changed.
    bool ok = sql_script(store, "PRAGMA foreign_keys = OFF; PRAGMA legacy_alter_table = ON", error);
    // The format is read again under the lock: another process may have migrated meanwhile.
    int64_t format = 0;
    ok = ok && (is_copy ? store_begin_reading : store_begin)(store, error) &&
         migration_read_format(store, &format, error) &&
         (format == 0 || format == FORMAT || is_copy || announce(store, format, &kept, error));
    for (int64_t step = format; ok && step < FORMAT; step++)
        ok = run_migration(store, migrations[step], error);
    ok = ok &&
         (format == FORMAT || (import_old_runs(store, error) && sql_script(store, stamp, error)));
    ok = store_end(store, ok, error);
    if (!ok && kept)
        unlink(kept);
    return ok;
}

bool migration_upgrade(Store *store, int64_t format, bool only_reads, Error *error) {
    store->is_new = format == 0;
    bool ok = format == FORMAT ||
              ((!only_reads || switch_to_copy(store, error)) && migrate(store, only_reads, error));
    store->is_new = false;
    return ok;
}
