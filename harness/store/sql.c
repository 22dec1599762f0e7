#include "harness/store/sql.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "harness/support/files.h"

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_pointer(statement, index, value->pointer, value->text, NULL);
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

void sql_disconnect(Store *store) {
    for (int i = 0; i < KEPT_STATEMENTS; i++) {
        sqlite3_finalize(store->kept[i].statement);
        store->kept[i] = (Statement){0};
    }
    sqlite3_close(store->db);
}

enum { HEADER_BYTES = 72, HEADER_JOURNAL = 18, JOURNAL_WAL = 2 };

static bool is_our_header(const unsigned char header[HEADER_BYTES]) {
    return memcmp(header, "SQLite format 3", 16) == 0 && memcmp(header + 68, "WINR", 4) == 0;
}

bool sql_file_is_ours(const Store *store) {
    unsigned char header[HEADER_BYTES];
    return pread(store->descriptor, header, sizeof header, 0) == HEADER_BYTES &&
           is_our_header(header);
}

static bool is_at(const char *path, const struct stat *file) {
    struct stat now;
    if (stat(path, &now) != 0)
        return errno != ENOENT && errno != ENOTDIR && errno != ESTALE;
    return is_same_inode(&now, file);
}

const char *sql_log_path(const Store *store) {
    return sqlite3_filename_wal(sqlite3_db_filename(store->db, "main"));
}

// Copying a file over the database keeps its inode, so its header must still be what we left.
static bool is_overwritten(const Store *store) {
    unsigned char header[HEADER_BYTES];
    ssize_t length = pread(store->descriptor, header, sizeof header, 0);
    if (length < 0 || store->is_new)
        return false;
    return length < HEADER_BYTES || !is_our_header(header) ||
           (store->uses_wal && header[HEADER_JOURNAL] != JOURNAL_WAL);
}

bool sql_is_in_place(Store *store, Error *error) {
    bool overwritten = store->is_replaced || is_overwritten(store);
    bool has_log = store->uses_wal && is_at(sql_log_path(store), &store->log);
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
            unlink(sql_log_path(store));
    }
    store->is_lost = true;
    return error_broken(error,
                        has_name ? "%s: the database or its log was moved or deleted while in "
                                   "use, so the latest games were not stored; put it back to resume"
                                 : "%s: the database was deleted or replaced while in use, and the "
                                   "games played into it are lost; run the command again",
                        store->path);
}

void sql_explain(Store *store, int status, Error *error) {
    static const char resume[] = "the stored games are safe, and the same command resumes";
    int cause = errno == EFBIG ? EFBIG : sqlite3_system_errno(store->db);
    if (store->has_written && !sql_is_in_place(store, error))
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
