// A row counts seats from 1, has a JSON list for what goes by seat, and NULL for what does not
// apply.
#include "harness/store/games.h"

#include <inttypes.h>

#include "harness/store/sql.h"

enum { NUMBER_BITS = 40, PREFETCHED_GAMES = 4, PREFETCHED_LINES = 5 };

// The columns, of which counting needs the first, and the quickest games fill only the plain ones.
enum { ID, FINGERPRINT, RANDOMISED, WINNER, PLIES, NANOSECONDS, COURSE, PLACES, THINK, SCORES };
enum { POINTS = SCORES + 1, FORFEITS, MOVES, START, REASON, ENDING, THOUGHTS, USAGE, FACTS };
enum { COMMAND = FACTS + 1 };
#define FIRST_COLUMNS "fingerprint, randomised, winner, plies, nanoseconds"
#define COUNTED_COLUMNS FIRST_COLUMNS ", course, places, think, scores, points, forfeits"
#define GAME_COLUMNS \
    COUNTED_COLUMNS ", moves, start, reason, ending, thoughts, usage, facts, command"
#define PLAIN_COLUMNS FIRST_COLUMNS ", places, think, moves, start"
#define INTO_GAMES(columns) " INTO games (" columns ") SELECT " columns " FROM winrate_new_games(?)"

// The games numbered ?6 to ?2 of pairing ?1 that are in the share.
#define IN_RANGE " FROM games WHERE id BETWEEN (?1 << 40) + ?6 AND (?1 << 40) + ?2"
#define IN_SHARE IN_RANGE " AND (id - (?1 << 40) - 1) / ?3 % ?4 = ?5"
#define RANGE_VALUES(owner, rows, first, end)                                      \
    SQL_INTEGER(owner), SQL_INTEGER(MIN(end, (rows)->last)),                       \
        SQL_INTEGER((rows)->share.round_games), SQL_INTEGER((rows)->share.stride), \
        SQL_INTEGER((rows)->share.phase), SQL_INTEGER(first)
#define SELECT_GAMES(store, columns, rows, first, last, rest)               \
    query_begin(store,                                                      \
                (rows)->share.stride > 1 ? "SELECT " columns IN_SHARE rest  \
                                         : "SELECT " columns IN_RANGE rest, \
                SQL_VALUES(RANGE_VALUES((rows)->pairing, rows, first, last)))

static uint64_t number_at(const Query *query) {
    return (uint64_t)query_integer(query, ID) & ((UINT64_C(1) << NUMBER_BITS) - 1);
}

static Termination find_forfeit(const char *quoted) {
    for (Termination kind = TERMINATION_ILLEGAL; *quoted == '"' && kind < TERMINATION_DISPUTED;
         kind++)
        if (g_str_has_prefix(quoted + 1, termination_names[kind]))
            return kind;
    return TERMINATION_NORMAL;
}

static void read_by_seat(const char *list, int column, GameRecord *record) {
    for (int seat = 0; list && *list && seat < MAX_SEATS; seat++, list = strchr(list + 1, ',')) {
        SeatResult *own = &record->result.seats[seat];
        if (column == PLACES)
            own->place = list[1] - '0';
        else if (column == THINK)
            own->think = strtoll(list + 1, NULL, 10);
        else if (column != FORFEITS)
            *(column == SCORES ? &own->score : &own->points) = (int)strtol(list + 1, NULL, 10);
        else if (find_forfeit(list + 1))
            record_forfeit(record, seat, find_forfeit(list + 1));
    }
}

static bool read_game(Query *query, GameRecord *record) {
    if (!query_next(query))
        return false;
    int64_t winner = query_integer(query, WINNER), plies = query_integer(query, PLIES);
    *record = (GameRecord){number_at(query),
                           (uint64_t)query_integer(query, FINGERPRINT),
                           (uint64_t)query_integer(query, COURSE),
                           query_integer(query, NANOSECONDS),
                           (int)plies,
                           .randomised = query_integer(query, RANDOMISED) != 0,
                           .result.winner = (int)(winner - 1)};
    for (int column = PLACES; column <= FORFEITS; column++)
        read_by_seat(query_text(query, column), column, record);
    if (!record->result.seats->place)
        record->termination = TERMINATION_DISPUTED;
    if (winner < 0 || winner > MAX_SEATS || plies < 0 || plies > INT32_MAX)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

struct GameCursor {
    Query query;
    GameRecord record;
    bool is_whole;
};

GameCursor *games_begin(Store *store, const MatchRows *rows, uint64_t first, uint64_t last) {
    GameCursor *cursor = g_new0(GameCursor, 1);
    cursor->query = SELECT_GAMES(store, "id, " COUNTED_COLUMNS, rows, first, last, " ORDER BY id");
    return cursor;
}

GameCursor *games_begin_whole(Store *store, const MatchRows *rows, uint64_t first, uint64_t last) {
    GameCursor *cursor = g_new(GameCursor, 1);
    cursor->query = SELECT_GAMES(store, "id, " GAME_COLUMNS, rows, first, last, " ORDER BY id");
    cursor->is_whole = true;
    return cursor;
}

const GameRecord *games_next(GameCursor *cursor) {
    GameRecord *record = &cursor->record;
    if (!read_game(&cursor->query, record))
        return NULL;
    const char **texts[] = {&record->moves,    &record->start, &record->reason, &record->ending,
                            &record->thoughts, &record->usage, &record->facts,  &record->command};
    for (int column = MOVES; cursor->is_whole && column <= COMMAND; column++)
        *texts[column - MOVES] = query_text(&cursor->query, column);
    return record;
}

bool games_end(GameCursor *cursor, Error *error) {
    bool ok = query_end(&cursor->query, error);
    g_free(cursor);
    return ok;
}

bool store_visit_games(Store *store, int64_t run, int match, uint64_t first, uint64_t last,
                       GameVisitor *visit, void *context, Error *error) {
    MatchRows rows;
    if (!store_match_rows(store, run, match, &rows, error))
        return false;
    GameCursor *games = games_begin_whole(store, &rows, first, last);
    bool ok = true;
    for (const GameRecord *record; ok && (record = games_next(games));)
        ok = record->moves ? visit(context, record, error) : sql_fail(store, SQLITE_CORRUPT, error);
    return games_end(games, error) && ok;
}

bool store_find_gaps(Store *store, const MatchRows *rows, uint64_t slot, GArray *gaps,
                     Error *error) {
    Query query =
        SELECT_GAMES(store, "id", rows, share_number(rows->share, slot), MAX_GAMES, " ORDER BY id");
    while (query_next(&query)) {
        uint64_t stored = share_slots(rows->share, number_at(&query) - 1);
        if (stored > slot)
            g_array_append_vals(gaps, &(Gap){slot, stored}, 1);
        slot = stored + 1;
    }
    g_array_append_vals(gaps, &(Gap){slot, UINT64_MAX}, 1);
    return query_end(&query, error);
}

static bool read_count(Query query, uint64_t *count, Error *error) {
    *count = query_next(&query) ? (uint64_t)query_integer(&query, 0) : 0;
    return query_end(&query, error);
}

bool store_count_games(Store *store, const MatchRows *rows, uint64_t *count, Error *error) {
    return read_count(SELECT_GAMES(store, "count(*)", rows, 1, MAX_GAMES, ""), count, error);
}

bool store_count_distinct(Store *store, const MatchRows *rows, uint64_t *count, Error *error) {
    return read_count(SELECT_GAMES(store, "count(*) FROM (SELECT 1", rows, 1, MAX_GAMES,
                                   " GROUP BY ifnull(course, fingerprint))"),
                      count, error);
}

bool store_copy_games(Store *store, const MatchRows *rows, int64_t other, uint64_t *count,
                      Error *error) {
    bool ok = sql_run(
        store, "INSERT OR IGNORE INTO games SELECT id + ((?7 - ?1) << 40), " GAME_COLUMNS IN_SHARE,
        SQL_VALUES(RANGE_VALUES(other, rows, 1, MAX_GAMES), SQL_INTEGER(rows->pairing)), error);
    *count += (uint64_t)sqlite3_changes(store->db);
    return ok;
}

// SQLite reads new games from a virtual table, since one statement for a whole batch costs much
// less than one for each game.
typedef struct {
    const GameSpan *span, *end;
    size_t index;
} NewGames;

typedef struct {
    sqlite3_vtab_cursor base;
    NewGames games;
    char lists[FORFEITS - PLACES + 1][MAX_SEATS * sizeof "-9223372036854775808,"];
} NewGamesCursor;

static int connect_table(sqlite3 *db, void *context, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **message) {
    (void)context, (void)count, (void)arguments, (void)message;
    int status = sqlite3_declare_vtab(db, "CREATE TABLE x (id, " GAME_COLUMNS ", games HIDDEN)");
    *table = status == SQLITE_OK ? g_new0(sqlite3_vtab, 1) : NULL;
    return status;
}

static int disconnect_table(sqlite3_vtab *table) {
    g_free(table);
    return SQLITE_OK;
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table;
    if (plan->nConstraint != 1)
        return SQLITE_CONSTRAINT;
    plan->aConstraintUsage[0] = (struct sqlite3_index_constraint_usage){1, true};
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    (void)table;
    *cursor = g_malloc(sizeof(NewGamesCursor));
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    g_free(cursor);
    return SQLITE_OK;
}

static int start_scan(sqlite3_vtab_cursor *cursor, int plan, const char *name, int count,
                      sqlite3_value **values) {
    (void)plan, (void)name, (void)count;
    const NewGames *games = sqlite3_value_pointer(*values, "new_games");
    ((NewGamesCursor *)cursor)->games = games ? *games : (NewGames){0};
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *cursor) {
    NewGames *games = &((NewGamesCursor *)cursor)->games;
    // The records come from another core's cache.
    size_t ahead = games->index + PREFETCHED_GAMES;
    for (size_t line = 0; line < PREFETCHED_LINES && ahead < games->span->count; line++)
        __builtin_prefetch((const char *)games->span->records[ahead] + line * 64);
    if (++games->index == games->span->count)
        *games = (NewGames){games->span + 1, games->end};
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return ((NewGamesCursor *)cursor)->games.span == ((NewGamesCursor *)cursor)->games.end;
}

static bool has_list(const Game *game, const GameRecord *record, int column) {
    bool is_timed = false;
    for (int seat = 0; column == THINK && seat < game->players; seat++)
        is_timed |= record->result.seats[seat].think != 0;
    return column == PLACES   ? record->termination != TERMINATION_DISPUTED
           : column == THINK  ? is_timed
           : column == SCORES ? game->has_scores && record->course != COURSE_OF_A_FAILURE
           : column == POINTS ? game->has_points
                              : record_forfeiter(record) != NOBODY;
}

// Returns its length.
static int write_by_seat(const Game *game, const GameRecord *record, int column, char *list) {
    char *end = list;
    for (int seat = 0; seat < game->players; seat++) {
        const SeatResult *own = &record->result.seats[seat];
        *end++ = seat ? ',' : '[';
        if (column == PLACES)
            *end++ = (char)('0' + own->place);
        else if (column != FORFEITS)
            end += sprintf(end, "%" PRId64,
                           column == THINK    ? own->think
                           : column == SCORES ? own->score
                                              : own->points);
        else
            end += own->forfeit ? sprintf(end, "\"%s\"", termination_names[own->forfeit])
                                : sprintf(end, "null");
    }
    *end++ = ']';
    return (int)(end - list);
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    NewGamesCursor *cursor = (NewGamesCursor *)base;
    const GameSpan *span = cursor->games.span;
    const GameRecord *record = span->records[cursor->games.index];
    if (column < PLACES) {
        const int64_t numbers[] = {span->pairing << NUMBER_BITS | (int64_t)record->number,
                                   (int64_t)record->fingerprint,
                                   record->randomised,
                                   record->result.winner + 1,
                                   record->plies,
                                   record->nanoseconds,
                                   (int64_t)record->course};
        if (numbers[column] || (column != WINNER && column != COURSE))
            sqlite3_result_int64(result, numbers[column]);
    } else if (column >= MOVES) {
        const char *const texts[] = {record->moves,  record->start,    record->reason,
                                     record->ending, record->thoughts, record->usage,
                                     record->facts,  record->command,  NULL};
        if (texts[column - MOVES])
            sqlite3_result_text(result, texts[column - MOVES], -1, SQLITE_STATIC);
    } else if (has_list(span->game, record, column)) {
        char *list = cursor->lists[column - PLACES];
        sqlite3_result_text(result, list, write_by_seat(span->game, record, column, list),
                            SQLITE_STATIC);
    }
    return SQLITE_OK;
}

static const sqlite3_module new_games_module = {.xConnect = connect_table,
                                                .xBestIndex = plan_scan,
                                                .xDisconnect = disconnect_table,
                                                .xOpen = open_cursor,
                                                .xClose = close_cursor,
                                                .xFilter = start_scan,
                                                .xNext = next_row,
                                                .xEof = is_at_end,
                                                .xColumn = read_column};

static int64_t first_id(const GameSpan *span) {
    return span->pairing << NUMBER_BITS | (int64_t)span->records[0]->number;
}

// Whether its games can go in without their ids, which spares SQLite a search for each.
static bool follows(const GameSpan *span, int64_t highest) {
    return span->is_plain && first_id(span) == highest + 1;
}

bool store_add_games(Store *store, const GameSpan *spans, size_t count, bool replace, size_t *added,
                     Error *error) {
    int status = store->has_new_games ? SQLITE_OK
                                      : sqlite3_create_module(store->db, "winrate_new_games",
                                                              &new_games_module, NULL);
    if (!(store->has_new_games = status == SQLITE_OK))
        return sql_fail(store, status, error);
    int64_t highest = 0;
    bool ok = replace || sql_integer(store, "SELECT max(id) FROM games", NULL, &highest, error);
    *added = 0;
    for (NewGames games = {spans, spans}; ok && (games.span = games.end) < spans + count;) {
        bool appends = follows(games.span, highest), are_plain = true;
        for (; games.end < spans + count && follows(games.end, highest) == appends; games.end++) {
            highest = MAX(highest, first_id(games.end) + (int64_t)games.end->count - 1);
            are_plain &= games.end->is_plain;
        }
        ok = sql_run(store,
                     appends     ? "INSERT OR IGNORE" INTO_GAMES(PLAIN_COLUMNS)
                     : replace   ? "REPLACE" INTO_GAMES("id, " GAME_COLUMNS)
                     : are_plain ? "INSERT OR IGNORE" INTO_GAMES("id, " PLAIN_COLUMNS)
                                 : "INSERT OR IGNORE" INTO_GAMES("id, " GAME_COLUMNS),
                     &(SqlValue){.text = "new_games", .pointer = &games}, error);
        *added += (size_t)sqlite3_changes(store->db);
    }
    store->games_added += *added;
    return ok;
}
