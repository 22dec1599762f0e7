#include "harness/store/sql.h"

#include <errno.h>
#include <math.h>

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    default:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    }
}

// Preparing costs more than most of our queries, so statements are kept.
Query query_begin(Store *store, const char *sql, const SqlValue *values) {
    Query query = {.store = store};
    int slot = 0;
    while (slot < KEPT_STATEMENTS && store->kept[slot].statement &&
           (store->kept[slot].in_use || store->kept[slot].sql != sql))
        slot++;
    query.kept = slot < KEPT_STATEMENTS ? &store->kept[slot] : NULL;
    if (query.kept && query.kept->statement)
        query.row = query.kept->statement;
    else
        query.status = sqlite3_prepare_v2(store->db, sql, -1, &query.row, NULL);
    if (!query.row)
        query.kept = NULL;
    if (query.kept)
        *query.kept = (Statement){sql, query.row, true};
    int count = values ? sqlite3_bind_parameter_count(query.row) : 0;
    for (int i = 0; i < count && query.status == SQLITE_OK; i++)
        query.status = bind_value(query.row, i + 1, &values[i]);
    return query;
}

bool query_next(Query *query) {
    if (query->status == SQLITE_OK || query->status == SQLITE_ROW)
        query->status = sqlite3_step(query->row);
    return query->status == SQLITE_ROW;
}

bool query_end(Query *query, Error *error) {
    bool ok = query->status == SQLITE_OK || query->status == SQLITE_ROW ||
              query->status == SQLITE_DONE || sql_fail(query->store, query->status, error);
    if (query->kept)
        query->kept->in_use = false;
    (query->kept ? sqlite3_reset : sqlite3_finalize)(query->row);
    return ok;
}

double query_real(const Query *query, int column) {
    bool null = sqlite3_column_type(query->row, column) == SQLITE_NULL;
    return null ? NAN : sqlite3_column_double(query->row, column);
}

bool sql_run(Store *store, const char *sql, const SqlValue *values, Error *error) {
    int64_t unused;
    return sql_integer(store, sql, values, &unused, error);
}

bool sql_integer(Store *store, const char *sql, const SqlValue *values, int64_t *result,
                 Error *error) {
    Query query = query_begin(store, sql, values);
    *result = query_next(&query) ? query_integer(&query, 0) : 0;
    return query_end(&query, error);
}

bool sql_script(Store *store, const char *script, Error *error) {
    int status = sqlite3_exec(store->db, script, NULL, NULL, NULL);
    return status == SQLITE_OK || sql_fail(store, status, error);
}

bool sql_make_room(Store *store, int matches, Error *error) {
    enum { LEAST_KILOBYTES = 2000, MOST_KILOBYTES = 64000 };
    char pragma[48];
    int kilobytes = LEAST_KILOBYTES + matches / 2;
    snprintf(pragma, sizeof pragma, "PRAGMA cache_size = -%d",
             kilobytes < MOST_KILOBYTES ? kilobytes : MOST_KILOBYTES);
    return sql_script(store, pragma, error);
}

void sql_disconnect(Store *store) {
    for (int i = 0; i < KEPT_STATEMENTS; i++) {
        sqlite3_finalize(store->kept[i].statement);
        store->kept[i] = (Statement){0};
    }
    sqlite3_close(store->db);
}

void sql_explain(Store *store, int status, Error *error) {
    static const char resume[] = "the stored games are safe, and the same command resumes";
    int cause = errno == EFBIG ? EFBIG : sqlite3_system_errno(store->db);
    if (store->has_written && !store_is_in_place(store, error))
        return;
    switch (status & 0xff) {
    case SQLITE_BUSY:
        if (store->give_up && atomic_load(store->give_up)) {
            error_interrupted(error);
            return;
        }
        error_broken(error, "another program keeps the database locked; end it: %s", resume);
        break;
    case SQLITE_FULL:
        error_broken(error, "the disk is full, here or in $TMPDIR; free some space: %s", resume);
        break;
    case SQLITE_IOERR:
        error_broken(error, "%s; %s: %s", cause ? strerror(cause) : sqlite3_errstr(status),
                     cause == EFBIG ? "raise the file-size limit (ulimit -f)" : "check the disk",
                     resume);
        break;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        error_broken(error,
                     "cannot write there (%s); make the file and its folder writable, or "
                     "choose another file with --db",
                     sqlite3_errstr(status));
        break;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        error_broken(error, "the database is damaged; restore a copy, save what is left with the "
                            "sqlite3 shell's .recover, or choose another file with --db");
        break;
    case SQLITE_NOMEM:
        error_memory(error);
        break;
    default:
        error_broken(error, "%s; choose another file with --db", sqlite3_errmsg(store->db));
    }
    error_at(error, "%s", store->path);
}
