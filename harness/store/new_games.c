// Storing games. SQLite reads them from a virtual table, since one statement for a whole batch
// costs much less than one for each game.
#include "harness/store/sql.h"

typedef struct {
    sqlite3_vtab base;
    Store *store;
} GameTable;

typedef struct {
    sqlite3_vtab_cursor base;
    const NewGame *const *next, *const *end;
} Cursor;

static int connect_table(sqlite3 *db, void *store, int count, const char *const *arguments,
                         sqlite3_vtab **result, char **message) {
    (void)count, (void)arguments, (void)message;
    int status = sqlite3_declare_vtab(db, "CREATE TABLE x (id, " GAME_COLUMNS ")");
    GameTable *table = status == SQLITE_OK ? sqlite3_malloc(sizeof *table) : NULL;
    if (!table)
        return status == SQLITE_OK ? SQLITE_NOMEM : status;
    *table = (GameTable){.store = store};
    *result = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table, (void)plan;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    (void)table;
    *cursor = sqlite3_malloc(sizeof(Cursor));
    return *cursor ? SQLITE_OK : SQLITE_NOMEM;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static int start_scan(sqlite3_vtab_cursor *base, int plan, const char *name, int count,
                      sqlite3_value **values) {
    (void)plan, (void)name, (void)count, (void)values;
    const Store *store = ((GameTable *)base->pVtab)->store;
    ((Cursor *)base)->next = store->new_games;
    ((Cursor *)base)->end = store->new_games_end;
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *cursor) {
    ((Cursor *)cursor)->next++;
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return ((Cursor *)cursor)->next == ((Cursor *)cursor)->end;
}

// Whether a column has a number. A row counts seats from 1 and has NULL for what does not apply.
static bool find_number(const NewGame *game, int column, int64_t *value) {
    const GameRecord *record = &game->record;
    if (column < GAME_THINK) {
        const int64_t values[] = {game->id,           (int64_t)record->fingerprint,
                                  record->randomised, record->outcome.winner + 1,
                                  record->plies,      record->nanoseconds};
        *value = values[column];
        return column != GAME_WINNER || *value > 0;
    }
    *value = record->forfeiter + 1;
    if (column >= GAME_FORFEIT)
        return column == GAME_FORFEITER && *value > 0 && record->termination != TERMINATION_NORMAL;
    int seat = (column - GAME_THINK) % MAX_PLAYERS;
    *value = column < GAME_SCORES   ? record->think[seat]
             : column < GAME_POINTS ? record->outcome.scores[seat]
                                    : record->outcome.points[seat];
    return seat < game->rules->players && (column < GAME_SCORES   ? *value != 0
                                           : column < GAME_POINTS ? game->rules->has_scores
                                                                  : game->rules->has_points);
}

static const char *find_text(const GameRecord *record, int column) {
    if (column == GAME_FORFEIT && record->termination != TERMINATION_NORMAL)
        return termination_names[record->termination];
    const char *const texts[] = {record->reason, record->start,    record->moves,
                                 record->ending, record->thoughts, record->usage};
    return column >= GAME_REASON ? texts[column - GAME_REASON] : NULL;
}

static int read_column(sqlite3_vtab_cursor *cursor, sqlite3_context *result, int column) {
    const NewGame *game = *((Cursor *)cursor)->next;
    int64_t number;
    if (find_number(game, column, &number))
        sqlite3_result_int64(result, number);
    else
        sqlite3_result_text(result, find_text(&game->record, column), -1, SQLITE_STATIC);
    return SQLITE_OK;
}

static int read_id(sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
    *id = (*((Cursor *)cursor)->next)->id;
    return SQLITE_OK;
}

static const sqlite3_module module = {.xConnect = connect_table,
                                      .xBestIndex = plan_scan,
                                      .xDisconnect = disconnect_table,
                                      .xOpen = open_cursor,
                                      .xClose = close_cursor,
                                      .xFilter = start_scan,
                                      .xNext = next_row,
                                      .xEof = is_at_end,
                                      .xColumn = read_column,
                                      .xRowid = read_id};

// The quickest games leave all other columns empty.
#define PLAIN_COLUMNS FIRST_GAME_COLUMNS ", start, moves"

static bool is_plain(const NewGame *game) {
    const GameRecord *record = &game->record;
    return sql_has_short_rows(game->rules) && record->termination == TERMINATION_NORMAL &&
           !record->reason && !record->ending && !record->thoughts && !record->usage;
}

bool store_add_games(Store *store, const NewGame *const *games, size_t count, bool replace,
                     Error *error) {
    int status = store->new_games ? SQLITE_OK
                                  : sqlite3_create_module(store->db, "new_games", &module, store);
    if (status != SQLITE_OK)
        return sql_fail(store, status, error);
    store->games_added += count;
    store->new_games = games;
    store->new_games_end = games + count;
    while (games < store->new_games_end && is_plain(*games))
        games++;
    bool ok = sql_run(store,
                      replace ? "REPLACE INTO games SELECT * FROM new_games"
                      : games < store->new_games_end
                          ? "INSERT OR IGNORE INTO games SELECT * FROM new_games"
                          : "INSERT OR IGNORE INTO games (" PLAIN_COLUMNS ") SELECT " PLAIN_COLUMNS
                            " FROM new_games",
                      NULL, error);
    store->found_games_stored |= (size_t)sqlite3_changes(store->db) != count;
    return ok;
}
