// SQLite as the files of store/ use it.
#pragma once

#include <sqlite3.h>
#include <sys/stat.h>

#include "harness/store/store.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
    bool in_use;
} Statement;

typedef struct {
    int64_t run;
    struct TallyBuilder *builders;
    int count;
} KeptTallies;

enum { KEPT_STATEMENTS = 48 };

struct Store {
    sqlite3 *db;
    char *path;
    Statement kept[KEPT_STATEMENTS];
    const NewGame *const *new_games, *const *new_games_end; // the rows of the table new_games
    size_t games_added;                                     // in this transaction
    KeptTallies tallies;
    bool found_games_stored;               // by another process, and perhaps not as we played them
    int descriptor;                        // of the same file, for our own locks; or -1
    struct stat file, log;                 // as they were when opened
    int64_t claimed_run, claimed_identity; // the latest claim
    bool is_new, uses_wal, has_written, has_turn, is_replaced, is_lost;
    const atomic_bool *give_up; // ends a wait for another process's lock; may be NULL
};

typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, or 0 for NULL
    int64_t integer;
    double real;
    const char *text;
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

// `sql` is a constant. `values` has one entry for each parameter, and its strings outlive the
// query.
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
// sql_run in a transaction: the current one, or one of its own.
bool sql_write(Store *store, const char *sql, const SqlValue *values, Error *error);
// The first column of the first row; 0 if there is none.
bool sql_integer(Store *store, const char *sql, const SqlValue *values, int64_t *result,
                 Error *error);
bool sql_script(Store *store, const char *script, Error *error);
// The matches of a tournament are not stored in their order, so going through them needs more
// cache.
bool sql_make_room(Store *store, int matches, Error *error);
void sql_disconnect(Store *store);
// Explains an SQLite status in `error`.
void sql_explain(Store *store, int status, Error *error);
#define sql_fail(store, status, error) (sql_explain(store, status, error), error_false())

enum { HEADER_BYTES = 72, HEADER_JOURNAL = 18, JOURNAL_WAL = 2 };
bool sql_header_is_ours(const unsigned char header[HEADER_BYTES]);
enum { LOCK_PAUSE_MS = 2 };
// SQLite's busy handler.
int sql_wait_for_lock(void *context, int tries);
// Byte 0 is the writers' turn, and byte n the claim on run n.
bool sql_try_lock(Store *store, int64_t byte, bool *locked, Error *error);
bool sql_take_turn(Store *store, Error *error);
void sql_end_turn(Store *store);
// Whether another process has claimed a run.
bool sql_is_being_played(const Store *store);

// Refuses a newer format than ours.
bool sql_read_format(Store *store, int64_t *format, Error *error);
// A reader that cannot write the file goes on with a copy.
bool sql_upgrade(Store *store, int64_t format, StoreMode mode, Error *error);

// The columns of the table of games.
enum {
    GAME_ID,
    GAME_FINGERPRINT,
    GAME_RANDOMISED,
    GAME_WINNER,
    GAME_PLIES,
    GAME_NANOSECONDS,
    GAME_THINK,
    GAME_SCORES = GAME_THINK + MAX_PLAYERS,
    GAME_POINTS = GAME_SCORES + MAX_PLAYERS,
    GAME_FORFEIT = GAME_POINTS + MAX_PLAYERS,
    GAME_FORFEITER,
    GAME_REASON,
    GAME_START,
    GAME_MOVES,
    GAME_ENDING,
    GAME_THOUGHTS,
    GAME_USAGE,
};

// Their names, after the id.
#define GAME_COLUMNS                                                                             \
    "fingerprint, randomised, winner, plies, nanoseconds, think_1, think_2, think_3, score_1, "  \
    "score_2, score_3, points_1, points_2, points_3, forfeit, forfeiter, reason, start, moves, " \
    "ending, thoughts, usage"

// Reading or storing a column takes longer than counting it, so quick games get by on these.
#define FIRST_GAME_COLUMNS \
    "id, fingerprint, randomised, winner, plies, nanoseconds, think_1, think_2"
enum { FIRST_GAME_COLUMN_COUNT = GAME_THINK + 2 };

// Whether its rows leave the third seat, the scores and the points empty.
static inline bool sql_has_short_rows(const Game *game) {
    return game->players == 2 && !game->has_scores && !game->has_points;
}

// The games of pairing ?1 that a match has, given the values of MATCH_RANGE.
#define IN_RANGE                                   \
    "id > ?1 << 40 AND id <= (?1 << 40) + ?2 AND " \
    "(id - (?1 << 40) - 1) / ?3 % ?4 = ?5"
#define MATCH_RANGE(pairing, rows)                                                           \
    SQL_INTEGER(pairing), SQL_INTEGER((rows)->last), SQL_INTEGER((rows)->share.round_games), \
        SQL_INTEGER((rows)->share.stride), SQL_INTEGER((rows)->share.phase)

// A query of a match's games numbered `first` to `last`, in order, for games_next.
Query games_begin(const MatchRows *rows, uint64_t first, uint64_t last);
// Leaves out the texts that counting does not need.
bool games_next(Query *query, GameRecord *record);

enum { NUMBER_BITS = 40 };
