// Rows of the table of games. A row counts seats from 1 and has NULL for what does not apply.
#include "harness/store/sql.h"

const char *const termination_names[TERMINATION_KINDS] = {"normal", "illegal", "timeout", "crash",
                                                          "memory", "referee", "disputed"};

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
    ENDING,
    THOUGHTS,
    USAGE,
};

bool store_match_rows(Store *store, int64_t run, const Experiment *experiment, int match,
                      MatchRows *rows, Error *error) {
    Query query = query_begin(store,
                              "SELECT pairing << 40, last, round_games, stride, phase FROM matches "
                              "WHERE run = ? AND match = ?",
                              SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(match)));
    *rows = (MatchRows){store, experiment ? &experiment->matches[match - 1] : NULL};
    if (query_next(&query)) {
        rows->base = query_integer(&query, 0);
        rows->last = (uint64_t)query_integer(&query, 1);
        rows->share =
            (Share){(uint32_t)query_integer(&query, 2), (uint32_t)query_integer(&query, 3),
                    (uint32_t)query_integer(&query, 4)};
    }
    return query_end(&query, error) &&
           ((rows->base > 0 && rows->last <= MAX_GAMES && rows->share.round_games > 0 &&
             rows->share.phase < rows->share.stride) ||
            sql_fail(store, SQLITE_CORRUPT, error));
}

bool match_rows_end_at(MatchRows *rows, int64_t run, uint64_t last, Error *error) {
    rows->last = last;
    const SqlValue values[] = {SQL_INTEGER(rows->base >> NUMBER_BITS), SQL_INTEGER(run),
                               SQL_INTEGER(last), SQL_INTEGER(share_slots(rows->share, last))};
    return sql_run(rows->store,
                   "UPDATE matches SET last = ?3, reused = min(reused, ?4) "
                   "WHERE pairing = ?1 AND run = ?2",
                   values, error) &&
           sql_run(rows->store,
                   "DELETE FROM games WHERE id < (?1 + 1) << 40 "
                   "AND id > (?1 << 40) + (SELECT max(last) FROM matches WHERE pairing = ?1)",
                   values, error);
}

// Binding fails only for a wrong index or a huge string, and then NOT NULL catches what matters.
static void bind_integer(sqlite3_stmt *row, int column, int64_t value) {
    sqlite3_bind_int64(row, column + 1, value);
}

static void bind_text(sqlite3_stmt *row, int column, const char *text) {
    if (text)
        sqlite3_bind_text(row, column + 1, text, -1, SQLITE_STATIC);
}

#define GAME_VALUES "INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"

bool match_rows_add(const MatchRows *rows, const GameRecord *record, bool replace, Error *error) {
    const Game *game = rows->match->game;
    Query query = query_begin(
        rows->store,
        replace ? "REPLACE " GAME_VALUES : "INSERT " GAME_VALUES " ON CONFLICT DO NOTHING", NULL);
    sqlite3_stmt *row = query.row;
    if (!row)
        return query_end(&query, error);
    sqlite3_clear_bindings(row);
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
        if (record->forfeiter != NOBODY)
            bind_integer(row, FORFEITER, record->forfeiter + 1);
    }
    bind_text(row, REASON, record->reason);
    bind_text(row, START, record->start);
    bind_text(row, MOVES, record->moves);
    bind_text(row, ENDING, record->ending);
    bind_text(row, THOUGHTS, record->thoughts);
    bind_text(row, USAGE, record->usage);
    query_next(&query);
    return query_end(&query, error);
}

Query games_begin(const MatchRows *rows, uint64_t first, uint64_t last) {
    const Share *share = &rows->share;
    return query_begin(
        rows->store,
        share->stride == 1 ? "SELECT * FROM games WHERE id BETWEEN ?1 AND ?2 ORDER BY id"
                           : "SELECT * FROM games WHERE id BETWEEN ?1 AND ?2 "
                             "AND (id - ?3 - 1) / ?4 % ?5 = ?6 ORDER BY id",
        SQL_VALUES(SQL_INTEGER(rows->base + (int64_t)(first > 0 ? first : 1)),
                   SQL_INTEGER(rows->base + (int64_t)(last < rows->last ? last : rows->last)),
                   SQL_INTEGER(rows->base), SQL_INTEGER(share->round_games),
                   SQL_INTEGER(share->stride), SQL_INTEGER(share->phase)));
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
    return record->termination != TERMINATION_NORMAL && seat <= MAX_PLAYERS &&
           seat >= (strcmp(name, "disputed") == 0 ? 0 : 1);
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
        plies > INT32_MAX)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

bool match_rows_visit(const MatchRows *rows, uint64_t first, uint64_t last, GameVisitor *visit,
                      void *context, Error *error) {
    Store *store = rows->store;
    Query query = games_begin(rows, first, last);
    bool ok = true;
    for (GameRecord record; ok && games_next(&query, &record);) {
        record.start = query_text(&query, START);
        record.moves = query_text(&query, MOVES);
        record.reason = query_text(&query, REASON);
        record.ending = query_text(&query, ENDING);
        record.thoughts = query_text(&query, THOUGHTS);
        record.usage = query_text(&query, USAGE);
        ok = record.moves ? visit(context, &record, error) : sql_fail(store, SQLITE_CORRUPT, error);
    }
    return query_end(&query, error) && ok;
}

bool store_visit_games(Store *store, int64_t run, int match, uint64_t first, uint64_t last,
                       GameVisitor *visit, void *context, Error *error) {
    MatchRows rows;
    return store_match_rows(store, run, NULL, match, &rows, error) &&
           match_rows_visit(&rows, first, last, visit, context, error);
}
