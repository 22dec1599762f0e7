// One connection to SQLite, as the files of store/ use it.
#pragma once

#include <sqlite3.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/stat.h>

#include "engine/base/error.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
    bool in_use;
} Statement;

enum { KEPT_STATEMENTS = 64 };

typedef struct Store {
    sqlite3 *db;
    char *path;
    Statement kept[KEPT_STATEMENTS];
    bool has_new_games;                    // the virtual table of that name
    size_t games_added;                    // in this transaction
    int descriptor;                        // of the same file, for our own locks; or -1
    struct stat file, log;                 // as they were when opened
    int64_t claimed_run, claimed_identity; // the latest claim
    bool is_new, uses_wal, has_written, has_turn, is_replaced, is_lost;
    const atomic_bool *give_up; // ends a wait for another process's lock; may be NULL
} Store;

typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, or 0 for a pointer
    int64_t integer;
    double real;
    const char *text; // or the pointer's type
    void *pointer;
} SqlValue;

#define SQL_INTEGER(value) \
    { SQLITE_INTEGER, .integer = (int64_t)(value) }
#define SQL_REAL(value) \
    { SQLITE_FLOAT, .real = (value) }
#define SQL_TEXT(value) \
    { SQLITE_TEXT, .text = (value) }
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__})

// A failure at any step ends the rows, and query_end reports it.
typedef struct {
    Store *store;
    sqlite3_stmt *row;
    int status;
    Statement *kept; // or NULL
} Query;

// `sql` lasts as long as the program. `values` has one entry for each parameter, and its strings
// outlive the query.
Query query_begin(Store *store, const char *sql, const SqlValue *values);
bool query_next(Query *query);
bool query_end(Query *query, Error *error);

static inline int64_t query_integer(const Query *query, int column) {
    return sqlite3_column_int64(query->row, column);
}

static inline const char *query_text(const Query *query, int column) {
    return (const char *)sqlite3_column_text(query->row, column);
}

// NAN for NULL.
double query_real(const Query *query, int column);

bool sql_run(Store *store, const char *sql, const SqlValue *values, Error *error);
// The first column of the first row; 0 if there is none.
bool sql_integer(Store *store, const char *sql, const SqlValue *values, int64_t *result,
                 Error *error);
bool sql_script(Store *store, const char *script, Error *error);
void sql_disconnect(Store *store);

// Explains an SQLite status in `error`.
void sql_explain(Store *store, int status, Error *error);
#define sql_fail(store, status, error) (sql_explain(store, status, error), error_false())

// Reads the header as bytes, since a query could replay another program's journal into its file.
bool sql_file_is_ours(const Store *store);
const char *sql_log_path(const Store *store);
// Fails if the file has been deleted, moved or replaced.
bool sql_is_in_place(Store *store, Error *error);
