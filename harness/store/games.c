// Rows of the table of games. A row counts seats from 1 and has NULL for what does not apply.
#include "harness/store/sql.h"

const char *const termination_names[TERMINATION_KINDS] = {"normal", "illegal", "timeout", "crash"};

// In the table's order.
enum {
    ID,
    FINGERPRINT,
    RANDOMISED,
    WINNER,
    PLIES,
    NANOSECONDS,
    THINK,
    SCORES = THINK + MAX_PLAYERS,
    POINTS = SCORES + MAX_PLAYERS,
    FORFEIT = POINTS + MAX_PLAYERS,
    FORFEITER,
    REASON,
    START,
    MOVES,
};

bool sql_match_base(Store *store, int64_t run, int match, int64_t *base, Error *error) {
    return sql_integer(store, "SELECT id << 40 FROM matches WHERE run = ? AND match = ?",
                       SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(match)), base, error) &&
           (*base > 0 || sql_fail(store, SQLITE_CORRUPT, error));
}

bool store_match_rows(Store *store, int64_t run, const Experiment *experiment, int match,
                      MatchRows *rows, Error *error) {
    *rows = (MatchRows){.store = store, .match = &experiment->matches[match - 1]};
    return sql_match_base(store, run, match, &rows->base, error);
}

// Binding fails only for a wrong index or a huge string, and then NOT NULL catches what matters.
static void bind_integer(sqlite3_stmt *row, int column, int64_t value) {
    sqlite3_bind_int64(row, column + 1, value);
}

static void bind_text(sqlite3_stmt *row, int column, const char *text) {
    if (text)
        sqlite3_bind_text(row, column + 1, text, -1, SQLITE_STATIC);
}

bool match_rows_add(const MatchRows *rows, const GameRecord *record, Error *error) {
    Store *store = rows->store;
    const Game *game = rows->match->game;
    if (!sql_prepare_once(store,
                          "REPLACE INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                          &store->add_game, error))
        return false;
    sqlite3_stmt *row = store->add_game;
    bind_integer(row, ID, rows->base + (int64_t)record->number);
    bind_integer(row, FINGERPRINT, (int64_t)record->fingerprint);
    bind_integer(row, RANDOMISED, record->randomised);
    if (record->outcome.winner != NOBODY)
        bind_integer(row, WINNER, record->outcome.winner + 1);
    bind_integer(row, PLIES, record->plies);
    bind_integer(row, NANOSECONDS, record->nanoseconds);
    for (int seat = 0; seat < game->players; seat++) {
        if (record->think[seat])
            bind_integer(row, THINK + seat, record->think[seat]);
        if (game->has_scores)
            bind_integer(row, SCORES + seat, record->outcome.scores[seat]);
        if (game->has_points)
            bind_integer(row, POINTS + seat, record->outcome.points[seat]);
    }
    if (record->termination != TERMINATION_NORMAL) {
        bind_text(row, FORFEIT, termination_names[record->termination]);
        bind_integer(row, FORFEITER, record->forfeiter + 1);
        bind_text(row, REASON, record->reason);
    }
    bind_text(row, START, record->start);
    bind_text(row, MOVES, record->moves);
    int status = sqlite3_step(row);
    bool ok = status == SQLITE_DONE || sql_fail(store, status, error);
    sqlite3_reset(row);
    sqlite3_clear_bindings(row);
    return ok;
}

Query games_begin(Store *store, int64_t base, uint64_t first, uint64_t last) {
    return query_begin(
        store, "SELECT * FROM games WHERE id BETWEEN ? AND ? ORDER BY id",
        SQL_VALUES(SQL_INTEGER(base + (int64_t)(first > 0 ? first : 1)),
                   SQL_INTEGER(base + (int64_t)(last < MAX_GAMES ? last : MAX_GAMES))));
}

// Whether the row's forfeit, if any, makes sense.
static bool read_forfeit(const Query *query, GameRecord *record) {
    const char *name = query_text(query, FORFEIT);
    if (!name)
        return true;
    for (int kind = 0; kind < TERMINATION_KINDS; kind++)
        if (strcmp(name, termination_names[kind]) == 0)
            record->termination = (Termination)kind;
    int64_t seat = query_integer(query, FORFEITER);
    record->forfeiter = (int)seat - 1;
    record->reason = query_text(query, REASON);
    return record->termination != TERMINATION_NORMAL && seat >= 1 && seat <= MAX_PLAYERS;
}

// Reads a column for each seat; where the first seat has NULL, so have the others.
static void read_by_seat(const Query *query, int column, int values[MAX_PLAYERS]) {
    if (sqlite3_column_type(query->row, column) != SQLITE_NULL)
        for (int seat = 0; seat < MAX_PLAYERS; seat++)
            values[seat] = (int)query_integer(query, column + seat);
}

bool games_next(Query *query, GameRecord *record) {
    if (!query_next(query))
        return false;
    int64_t winner = query_integer(query, WINNER), plies = query_integer(query, PLIES);
    *record = (GameRecord){
        .number = (uint64_t)query_integer(query, ID) & ((UINT64_C(1) << NUMBER_BITS) - 1),
        .fingerprint = (uint64_t)query_integer(query, FINGERPRINT),
        .randomised = query_integer(query, RANDOMISED) != 0,
        .outcome.winner = (int)(winner - 1),
        .plies = (int)plies,
        .nanoseconds = query_integer(query, NANOSECONDS),
        .forfeiter = NOBODY,
    };
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        record->think[seat] = query_integer(query, THINK + seat);
    read_by_seat(query, SCORES, record->outcome.scores);
    read_by_seat(query, POINTS, record->outcome.points);
    if (!read_forfeit(query, record) || winner < 0 || winner > MAX_PLAYERS || plies < 0 ||
        plies > MAX_PLIES)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

bool store_visit_games(Store *store, int64_t run, int match, uint64_t first, uint64_t last,
                       GameVisitor *visit, void *context, Error *error) {
    int64_t base;
    if (!sql_match_base(store, run, match, &base, error))
        return false;
    Query query = games_begin(store, base, first, last);
    bool ok = true;
    for (GameRecord record; ok && games_next(&query, &record);) {
        record.start = query_text(&query, START);
        record.moves = query_text(&query, MOVES);
        ok = record.moves ? visit(context, &record, error) : sql_fail(store, SQLITE_CORRUPT, error);
    }
    return query_end(&query, error) && ok;
}
