// Reading a match's games. A row counts seats from 1 and has NULL for what does not apply.
#include "harness/store/sql.h"

const char *const termination_names[TERMINATION_KINDS] = {"normal", "illegal", "timeout", "crash",
                                                          "memory", "referee", "disputed"};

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

#define BY_NUMBER " FROM games WHERE id BETWEEN ?1 AND ?2 "

static Query select_games(const MatchRows *rows, uint64_t first, uint64_t last, bool brief) {
    const Share *share = &rows->share;
    return query_begin(
        rows->store,
        share->stride > 1 ? "SELECT *" BY_NUMBER "AND (id - ?3 - 1) / ?4 % ?5 = ?6 ORDER BY id"
        : brief ? "SELECT " FIRST_GAME_COLUMNS ", forfeit, forfeiter" BY_NUMBER "ORDER BY id"
                : "SELECT *" BY_NUMBER "ORDER BY id",
        SQL_VALUES(SQL_INTEGER(rows->base + (int64_t)(first > 0 ? first : 1)),
                   SQL_INTEGER(rows->base + (int64_t)(last < rows->last ? last : rows->last)),
                   SQL_INTEGER(rows->base), SQL_INTEGER(share->round_games),
                   SQL_INTEGER(share->stride), SQL_INTEGER(share->phase)));
}

Query games_begin(const MatchRows *rows, uint64_t first, uint64_t last) {
    return select_games(rows, first, last, sql_has_short_rows(rows->match->game));
}

// Whether the row's forfeit, if any, makes sense.
static bool read_forfeit(const Query *query, int column, GameRecord *record) {
    const char *name = query_text(query, column);
    if (!name)
        return true;
    for (int kind = 0; kind < TERMINATION_KINDS; kind++)
        if (strcmp(name, termination_names[kind]) == 0)
            record->termination = (Termination)kind;
    int64_t seat = query_integer(query, column + 1);
    record->forfeiter = (int)seat - 1;
    return record->termination != TERMINATION_NORMAL && seat <= MAX_PLAYERS &&
           seat >= (record->termination == TERMINATION_DISPUTED ? 0 : 1);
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
    int64_t winner = query_integer(query, GAME_WINNER), plies = query_integer(query, GAME_PLIES);
    *record = (GameRecord){
        .number = (uint64_t)query_integer(query, GAME_ID) & ((UINT64_C(1) << NUMBER_BITS) - 1),
        .fingerprint = (uint64_t)query_integer(query, GAME_FINGERPRINT),
        .randomised = query_integer(query, GAME_RANDOMISED) != 0,
        .outcome.winner = (int)(winner - 1),
        .plies = (int)plies,
        .nanoseconds = query_integer(query, GAME_NANOSECONDS),
        .forfeiter = NOBODY,
    };
    bool brief = sqlite3_column_count(query->row) < GAME_MOVES;
    for (int seat = 0; seat < (brief ? 2 : MAX_PLAYERS); seat++)
        record->think[seat] = query_integer(query, GAME_THINK + seat);
    if (!brief) {
        read_by_seat(query, GAME_SCORES, record->outcome.scores);
        read_by_seat(query, GAME_POINTS, record->outcome.points);
    }
    if (!read_forfeit(query, brief ? FIRST_GAME_COLUMN_COUNT : GAME_FORFEIT, record) ||
        winner < 0 || winner > MAX_PLAYERS || plies < 0 || plies > INT32_MAX)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

bool match_rows_visit(const MatchRows *rows, uint64_t first, uint64_t last, GameVisitor *visit,
                      void *context, Error *error) {
    Store *store = rows->store;
    Query query = select_games(rows, first, last, false);
    bool ok = true;
    for (GameRecord record; ok && games_next(&query, &record);) {
        record.start = query_text(&query, GAME_START);
        record.moves = query_text(&query, GAME_MOVES);
        record.reason = query_text(&query, GAME_REASON);
        record.ending = query_text(&query, GAME_ENDING);
        record.thoughts = query_text(&query, GAME_THOUGHTS);
        record.usage = query_text(&query, GAME_USAGE);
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
