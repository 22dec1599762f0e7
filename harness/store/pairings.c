#include "harness/store/pairings.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"
#include "harness/store/sql.h"

static bool count_games(const MatchRows *rows, int64_t pairing, int64_t *count, Error *error) {
    return sql_integer(rows->store, "SELECT count(*) FROM games WHERE " IN_RANGE,
                       SQL_VALUES(MATCH_RANGE(pairing, rows)), count, error);
}

static bool is_whole(const MatchRows *rows, int64_t count) {
    return (uint64_t)count == share_slots(rows->share, rows->last);
}

// Of the stored pairings that are the same as this one, finds the one with the most games to give.
static bool find_fullest(const MatchRows *rows, const Pairing *pairing, int64_t *fullest,
                         int64_t *most, Error *error) {
    Query query = query_begin(
        rows->store,
        "SELECT id FROM pairings WHERE identity = ? AND copy = ? AND code = ? ORDER BY id DESC",
        SQL_VALUES(SQL_INTEGER(pairing->identity), SQL_INTEGER(pairing->copy),
                   SQL_INTEGER(pairing->code)));
    bool ok = true;
    *fullest = *most = 0;
    for (int64_t count; ok && !is_whole(rows, *most) && query_next(&query);) {
        ok = count_games(rows, query_integer(&query, 0), &count, error);
        if (ok && count > *most) {
            *fullest = query_integer(&query, 0);
            *most = count;
        }
    }
    return query_end(&query, error) && ok;
}

// Copies the games that a pairing lacks from the others that are the same, such as the shards'.
static bool fill_gaps(const MatchRows *rows, int64_t pairing, int64_t *count, Error *error) {
    Query query = query_begin(rows->store,
                              "SELECT b.id FROM pairings a JOIN pairings b USING (identity, copy, "
                              "code) WHERE a.id = ? AND b.id != a.id ORDER BY b.id DESC",
                              SQL_VALUES(SQL_INTEGER(pairing)));
    bool ok = true;
    while (ok && !is_whole(rows, *count) && query_next(&query)) {
        ok = sql_run(rows->store,
                     "INSERT OR IGNORE INTO games SELECT id + ((?6 - ?1) << 40), " GAME_COLUMNS
                     " FROM games WHERE " IN_RANGE,
                     SQL_VALUES(MATCH_RANGE(query_integer(&query, 0), rows), SQL_INTEGER(pairing)),
                     error);
        *count += sqlite3_changes(rows->store->db);
    }
    return query_end(&query, error) && ok;
}

static MatchRows plan_rows(Store *store, const Placement *placement, int index) {
    const Match *match = &placement->experiment->matches[index];
    int shards = placement->shard.count ? placement->shard.count : 1;
    int phase = placement->shard.index - 1 - placement->pairings[index].first_shard;
    return (MatchRows){store, match, .last = match->games ? match->games : MAX_GAMES,
                       .share = {(uint32_t)seating_round_games(match), (uint32_t)shards,
                                 (uint32_t)((phase + shards) % shards)}};
}

static bool add_pairing(Store *store, Pairing *pairing, Error *error) {
    bool ok = sql_run(
        store, "INSERT INTO pairings VALUES (NULL, ?, ?, nullif(?, 0), ?, ?, ?, ?, nullif(?, 0))",
        SQL_VALUES(SQL_INTEGER(pairing->identity), SQL_INTEGER(pairing->copy),
                   SQL_INTEGER(pairing->code), SQL_INTEGER(pairing->varies),
                   SQL_INTEGER(pairing->rules), SQL_INTEGER(pairing->players[0]),
                   SQL_INTEGER(pairing->players[1]), SQL_INTEGER(pairing->players[2])),
        error);
    pairing->id = sqlite3_last_insert_rowid(store->db);
    return ok;
}

static bool place(Store *store, Placement *placement, int index, int64_t *reused, Error *error) {
    Pairing *pairing = &placement->pairings[index];
    MatchRows rows = plan_rows(store, placement, index);
    int64_t count = 0;
    if (placement->earlier != EARLIER_IGNORED &&
        !find_fullest(&rows, pairing, &pairing->id, &count, error))
        return false;
    bool reuses = count && placement->earlier == EARLIER_REUSED;
    bool ok =
        reuses ? fill_gaps(&rows, pairing->id, &count, error) : add_pairing(store, pairing, error);
    placement->found += (uint64_t)count;
    *reused = reuses ? count : 0;
    return ok;
}

static bool add_match(Store *store, const Placement *placement, int index, int64_t reused,
                      Error *error) {
    MatchRows rows = plan_rows(store, placement, index);
    const Entrant *players = rows.match->players;
    return sql_run(store, "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(SQL_INTEGER(placement->run), SQL_INTEGER(index + 1),
                              MATCH_RANGE(placement->pairings[index].id, &rows),
                              SQL_INTEGER(reused), SQL_TEXT(rows.match->game->spec),
                              SQL_TEXT(players[0].label), SQL_TEXT(players[1].label),
                              SQL_TEXT(rows.match->game->players > 2 ? players[2].label : NULL)),
                   error);
}

// New pairings get their ids in the order of play, so that their games are appended to the table.
bool store_add_matches(Store *store, Placement *placement, Error *error) {
    int count = placement->experiment->match_count, step = pairings_step(placement->experiment);
    int64_t *reused = allocate((size_t)count, sizeof *reused, error);
    bool ok = reused && sql_make_room(store, count, error);
    pairings_deal(placement->pairings, placement->experiment, placement->shard.count);
    for (int i = 0, index = 0; ok && i < count; i++, index = (index + step) % count)
        ok = place(store, placement, index, &reused[index], error);
    for (int i = 0; ok && i < count; i++)
        ok = add_match(store, placement, i, reused[i], error);
    free(reused);
    return ok;
}

bool store_reuse_games(Store *store, int64_t run, const Experiment *experiment, Error *error) {
    bool ok = true;
    for (int match = 1; ok && match <= experiment->match_count; match++) {
        MatchRows rows;
        int64_t count;
        ok = store_match_rows(store, run, experiment, match, &rows, error) &&
             count_games(&rows, rows.base >> NUMBER_BITS, &count, error) &&
             fill_gaps(&rows, rows.base >> NUMBER_BITS, &count, error) &&
             sql_run(store, "UPDATE matches SET reused = ? WHERE run = ? AND match = ?",
                     SQL_VALUES(SQL_INTEGER(count), SQL_INTEGER(run), SQL_INTEGER(match)), error);
    }
    return ok;
}

static Pairing read_pairing(const Query *query) {
    Pairing pairing = {.identity = (uint64_t)query_integer(query, 1),
                       .copy = (int)query_integer(query, 2),
                       .code = (uint64_t)query_integer(query, 3),
                       .varies = query_integer(query, 4) != 0,
                       .rules = (uint64_t)query_integer(query, 5)};
    for (int i = 0; i < MAX_PLAYERS; i++)
        pairing.players[i] = (uint64_t)query_integer(query, 6 + i);
    return pairing;
}

Pairing *store_load_pairings(Store *store, const Run *run, Error *error) {
    Query query = query_begin(
        store,
        "SELECT p.* FROM matches JOIN pairings p ON id = pairing WHERE run = ? ORDER BY match",
        SQL_VALUES(SQL_INTEGER(run->id)));
    int count = run->experiment.match_count, read = 0;
    bool is_format_1 = query_next(&query) && sqlite3_column_type(query.row, 1) == SQLITE_NULL;
    Pairing *pairings = is_format_1 ? pairings_reconstruct(&run->experiment, run->identity, error)
                                    : allocate((size_t)count, sizeof *pairings, error);
    for (; pairings && read < count && query.status == SQLITE_ROW; read++, query_next(&query)) {
        if (!is_format_1)
            pairings[read] = read_pairing(&query);
        pairings[read].id = query_integer(&query, 0);
    }
    if (query_end(&query, error) && pairings &&
        (read == count || sql_fail(store, SQLITE_CORRUPT, error)))
        return pairings;
    free(pairings);
    return NULL;
}
