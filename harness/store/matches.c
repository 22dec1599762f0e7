#include "harness/store/matches.h"

#include "harness/store/sql.h"

#define MATCH_COLUMNS "pairing, last, round_games, stride, phase, match"

static bool next_match(Query *query, MatchRows *rows) {
    if (!query_next(query))
        return false;
    *rows = (MatchRows){query_integer(query, 0),
                        (uint64_t)query_integer(query, 1),
                        {(uint32_t)query_integer(query, 2), (uint32_t)query_integer(query, 3),
                         (uint32_t)query_integer(query, 4)}};
    if (rows->pairing <= 0 || rows->last > MAX_GAMES || rows->share.round_games == 0 ||
        rows->share.phase >= rows->share.stride)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

bool store_match_rows(Store *store, int64_t run, int match, MatchRows *rows, Error *error) {
    Query query = query_begin(
        store,
        "SELECT " MATCH_COLUMNS " FROM matches WHERE run = ? AND lane IN (0, ?) AND match = ?",
        SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(match % LANES), SQL_INTEGER(match)));
    if (!next_match(&query, rows))
        *rows = (MatchRows){.share = {1, 1}};
    return query_end(&query, error);
}

bool store_visit_matches(Store *store, int64_t run, MatchVisitor *visit, void *context,
                         Error *error) {
    Query query = query_begin(store, "SELECT " MATCH_COLUMNS " FROM matches WHERE run = ?",
                              SQL_VALUES(SQL_INTEGER(run)));
    bool ok = true;
    for (MatchRows rows; ok && next_match(&query, &rows);)
        ok = visit(context, (int)query_integer(&query, 5), &rows, error);
    return query_end(&query, error) && ok;
}

bool store_add_pairing(Store *store, PairingKey key, int64_t *pairing, Error *error) {
    bool ok = sql_run(
        store, "INSERT INTO pairings VALUES (NULL, ?, ?, nullif(?, 0))",
        SQL_VALUES(SQL_INTEGER(key.identity), SQL_INTEGER(key.copy), SQL_INTEGER(key.code)), error);
    *pairing = sqlite3_last_insert_rowid(store->db);
    return ok;
}

static PairingKey read_key(const Query *query) {
    return (PairingKey){(uint64_t)query_integer(query, 1), (uint64_t)query_integer(query, 3),
                        (int)query_integer(query, 2)};
}

bool store_pairing_key(Store *store, int64_t pairing, PairingKey *key, Error *error) {
    Query query =
        query_begin(store, "SELECT * FROM pairings WHERE id = ?", SQL_VALUES(SQL_INTEGER(pairing)));
    *key = query_next(&query) ? read_key(&query) : (PairingKey){0};
    return query_end(&query, error);
}

bool store_previous_run_with(Store *store, PairingKey key, int64_t *run, Error *error) {
    return sql_integer(
        store,
        "SELECT max(run) FROM matches JOIN runs ON runs.id = run WHERE finished AND run < ? "
        "AND pairing IN (SELECT id FROM pairings WHERE identity = ? AND code = ?)",
        SQL_VALUES(SQL_INTEGER(*run), SQL_INTEGER(key.identity), SQL_INTEGER(key.code)), run,
        error);
}

bool store_visit_pairings(Store *store, int64_t run, PairingVisitor *visit, void *context,
                          Error *error) {
    Query query = query_begin(store,
                              "SELECT * FROM pairings WHERE code IS NOT NULL AND (?1 = 0 OR id IN ("
                              "SELECT pairing FROM matches WHERE run = ?1)) ORDER BY id DESC",
                              SQL_VALUES(SQL_INTEGER(run)));
    while (query_next(&query))
        visit(context, query_integer(&query, 0), read_key(&query));
    return query_end(&query, error);
}

bool store_list_matches_of(Store *store, int64_t pairing, GArray *found, Error *error) {
    Query query = query_begin(store, "SELECT run, match FROM matches WHERE pairing = ?",
                              SQL_VALUES(SQL_INTEGER(pairing)));
    while (query_next(&query))
        g_array_append_vals(found, (int64_t[]){query_integer(&query, 0), query_integer(&query, 1)},
                            2);
    return query_end(&query, error);
}

bool store_set_match(Store *store, int64_t run, const Match *match, const MatchRows *rows,
                     uint64_t reused, Error *error) {
    enum { FIRST_LABEL = 11 };
    const Plan *plan = match->series->plan;
    bool is_long = plan->match_count > MOST_MATCHES_IN_ONE_LANE && !plan_chooses(plan);
    SqlValue values[FIRST_LABEL + MAX_SEATS] = {SQL_INTEGER(run),
                                                SQL_INTEGER(is_long ? match->number % LANES : 0),
                                                SQL_INTEGER(match->number),
                                                SQL_INTEGER(rows->pairing),
                                                SQL_INTEGER(rows->last),
                                                SQL_INTEGER(rows->share.round_games),
                                                SQL_INTEGER(rows->share.stride),
                                                SQL_INTEGER(rows->share.phase),
                                                SQL_INTEGER(reused),
                                                SQL_TEXT(match->game->spec),
                                                SQL_INTEGER(match->game->players)};
    for (int i = 0; i < MAX_SEATS; i++)
        values[FIRST_LABEL + i] =
            (SqlValue)SQL_TEXT(i < match->game->players ? match_label(match, i) : NULL);
    // The list of labels loses the nulls at its end.
    return sql_run(store,
                   "REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                   "rtrim(json_array(?, ?, ?, ?, ?, ?, ?, ?), ',nul]') || ']')",
                   values, error);
}

bool store_end_match_at(Store *store, int64_t run, MatchRows *rows, uint64_t last, Error *error) {
    rows->last = last;
    const SqlValue values[] = {SQL_INTEGER(rows->pairing), SQL_INTEGER(run), SQL_INTEGER(last),
                               SQL_INTEGER(share_slots(rows->share, last))};
    return sql_run(store,
                   "UPDATE matches INDEXED BY matches_by_pairing "
                   "SET last = ?3, reused = min(reused, ?4) WHERE pairing = ?1 AND run = ?2",
                   values, error) &&
           sql_run(store,
                   "DELETE FROM games WHERE id < (?1 + 1) << 40 "
                   "AND id > (?1 << 40) + (SELECT max(last) FROM matches WHERE pairing = ?1)",
                   values, error);
}
