#include "harness/store/runs.h"

#include <inttypes.h>

#include "harness/plan/tables.h"
#include "harness/store/journal.h"
#include "harness/store/sql.h"

#define RUN_COLUMNS                                                                          \
    "id, identity, version, build, shard_index, shard_count, started, ifnull(verdict, ''), " \
    "merged, finished, seconds, threads"
enum { RUN_COLUMN_COUNT = 12 };
#define SELECT_RUN(condition) \
    "SELECT " RUN_COLUMNS " FROM runs WHERE " condition " ORDER BY id DESC"
#define HAS_KEY "identity = ? AND version = ? AND build = ? AND shard_index = ? AND shard_count = ?"
#define KEY_VALUES(key)                                                             \
    SQL_INTEGER((key)->identity), SQL_TEXT((key)->version), SQL_TEXT((key)->build), \
        SQL_INTEGER((key)->shard.index), SQL_INTEGER((key)->shard.count)

static void copy_text(Query *query, int column, char *text, size_t size) {
    if (query_text(query, column))
        g_strlcpy(text, query_text(query, column), size);
    else
        query->status = SQLITE_CORRUPT;
}

// It keeps the plan.
static bool next_run(Query *query, Run *run) {
    *run = (Run){.plan = run->plan};
    if (!query_next(query))
        return false;
    RunKey *key = &run->key;
    run->id = query_integer(query, 0);
    key->identity = (uint64_t)query_integer(query, 1);
    copy_text(query, 2, key->version, sizeof key->version);
    copy_text(query, 3, key->build, sizeof key->build);
    key->shard = (Shard){(int)query_integer(query, 4), (int)query_integer(query, 5)};
    copy_text(query, 6, run->started, sizeof run->started);
    copy_text(query, 7, run->verdict, sizeof run->verdict);
    run->merged = query_integer(query, 8) != 0;
    run->finished = query_integer(query, 9) != 0;
    run->seconds = query_real(query, 10);
    run->threads = (int)query_integer(query, 11);
    if (key->shard.index < 0 || key->shard.index > key->shard.count)
        query->status = SQLITE_CORRUPT;
    return query->status == SQLITE_ROW;
}

static bool find(Store *store, const char *sql, const SqlValue *values, Run *run, Error *error) {
    Query query = query_begin(store, sql, values);
    next_run(&query, run);
    return query_end(&query, error);
}

bool store_find_run(Store *store, const RunKey *key, int64_t before, Run *run, Error *error) {
    return find(store, SELECT_RUN(HAS_KEY " AND id < ?"),
                SQL_VALUES(KEY_VALUES(key), SQL_INTEGER(before)), run, error);
}

bool store_find_merged(Store *store, const RunKey *key, Run *run, Error *error) {
    return find(store, SELECT_RUN(HAS_KEY " AND merged"), SQL_VALUES(KEY_VALUES(key)), run, error);
}

bool store_find_named(Store *store, const char *name, Shard shard, Run *run, Error *error) {
    return find(store, SELECT_RUN("name = ? AND shard_index = ? AND shard_count = ?"),
                SQL_VALUES(SQL_TEXT(name), SQL_INTEGER(shard.index), SQL_INTEGER(shard.count)), run,
                error);
}

bool store_find_shard(Store *store, Run *run, Error *error) {
    return find(store, SELECT_RUN("shard_count > 0"), NULL, run, error);
}

bool store_read_run(Store *store, int64_t id, Run *run, Error *error) {
    int64_t latest;
    if (!sql_integer(store, "SELECT max(id) FROM runs", NULL, &latest, error) ||
        !find(store, SELECT_RUN("id = ?"), SQL_VALUES(SQL_INTEGER(id ? id : latest)), run, error))
        return false;
    if (latest == 0)
        return error_input(error, "%s: the database holds no run; play one first", store->path);
    return run->id || error_input(error,
                                  "%s: there is no run %" PRId64 "; allowed: 1 to %" PRId64
                                  ", as `winrate runs` lists them",
                                  store->path, id, latest);
}

// The statement that reads a plan's table, or the one that adds a row to it.
static const char *table_sql(const PlanTable *table, bool adds) {
    g_autoptr(GString) columns = g_string_new("run, row");
    g_autoptr(GString) values = g_string_new("?, ?");
    for (const PlanField *field = table->fields; field->name; field++) {
        g_string_append_printf(columns, ", %s", field->name);
        g_string_append(values, ", ?");
    }
    g_autofree char *sql = adds ? g_strdup_printf("REPLACE INTO %s (%s) VALUES (%s)", table->name,
                                                  columns->str, values->str)
                                : g_strdup_printf("SELECT %s FROM %s WHERE run = ? ORDER BY row",
                                                  columns->str, table->name);
    return g_intern_string(sql);
}

static SqlValue field_value(const PlanField *field, const char *row) {
    const void *value = row + field->offset;
    switch (field->type) {
    case FIELD_BOOLEAN:
        return (SqlValue)SQL_INTEGER(*(const bool *)value);
    case FIELD_INT:
        return (SqlValue)SQL_INTEGER(*(const int *)value);
    case FIELD_COUNT:
        return (SqlValue)SQL_INTEGER(*(const uint64_t *)value);
    case FIELD_REAL:
        return (SqlValue)SQL_REAL(*(const double *)value);
    default:
        return (SqlValue)SQL_TEXT(*(const char *const *)value);
    }
}

static void read_field(const Query *query, int column, const PlanField *field, char *row,
                       Plan *plan) {
    void *value = row + field->offset;
    if (field->type == FIELD_BOOLEAN)
        *(bool *)value = query_integer(query, column) != 0;
    else if (field->type == FIELD_INT)
        *(int *)value = (int)query_integer(query, column);
    else if (field->type == FIELD_COUNT)
        *(uint64_t *)value = (uint64_t)query_integer(query, column);
    else if (field->type == FIELD_REAL)
        *(double *)value = query_real(query, column);
    else
        *(const char **)value = plan_copy(plan, query_text(query, column));
}

static bool count_matches(Store *store, int64_t run, const Plan *plan, Error *error) {
    return sql_run(store, "UPDATE runs SET matches = ? WHERE id = ?",
                   SQL_VALUES(SQL_INTEGER(plan->match_count), SQL_INTEGER(run)), error);
}

static bool add_rows(Store *store, int64_t run, const Plan *plan, const PlanTable *table, int first,
                     Error *error) {
    const char *sql = table_sql(table, true);
    for (int i = first; i < plan_table_rows(plan, table); i++) {
        SqlValue values[2 + MAX_PLAN_FIELDS] = {SQL_INTEGER(run), SQL_INTEGER(i)};
        for (int field = 0; table->fields[field].name; field++)
            values[2 + field] = field_value(&table->fields[field], plan_table_row(plan, table, i));
        if (!sql_run(store, sql, values, error))
            return false;
    }
    return true;
}

bool store_add_files(Store *store, int64_t run, Plan *plan, Error *error) {
    int first = (int)plan->stored_files, kind = 0;
    while (plan_table(kind)->array != offsetof(Plan, files))
        kind++;
    plan->stored_files = plan->files->len;
    return (guint)first == plan->files->len ||
           add_rows(store, run, plan, plan_table(kind), first, error);
}

bool store_replace_plan(Store *store, int64_t run, const Plan *plan, Error *error) {
    bool ok =
        sql_run(store, "DELETE FROM plan_files WHERE run = ?", SQL_VALUES(SQL_INTEGER(run)), error);
    for (int kind = 0; ok && plan_table(kind); kind++)
        ok = add_rows(store, run, plan, plan_table(kind), 0, error);
    return ok;
}

bool store_add_plan(Store *store, int64_t run, const Plan *plan, Error *error) {
    return store_replace_plan(store, run, plan, error) && count_matches(store, run, plan, error);
}

bool store_load_run(Store *store, int64_t id, const Plugins *loaded, Run *run, Error *error) {
    *run = (Run){.plan = plan_new(NULL, PLUGINS_NAMED)};
    bool ok = store_read_run(store, id, run, error);
    const PlanTable *table;
    for (int kind = 0; ok && (table = plan_table(kind)); kind++) {
        Query query = query_begin(store, table_sql(table, false), SQL_VALUES(SQL_INTEGER(run->id)));
        while (query_next(&query)) {
            char *row = plan_table_add(run->plan, table);
            for (int field = 0; table->fields[field].name; field++)
                read_field(&query, 2 + field, &table->fields[field], row, run->plan);
        }
        ok = query_end(&query, error);
    }
    return ok &&
           (plan_open_games(run->plan, loaded, error) ||
            error_at(error, "%s: run %" PRId64, store->path, run->id)) &&
           ((run->plan->name && plan_link(run->plan)) || sql_fail(store, SQLITE_CORRUPT, error)) &&
           store_load_grants(store, run, error);
}

bool store_add_run(Store *store, Run *run, Error *error) {
    return sql_run(store,
                   "INSERT INTO runs (identity, version, build, shard_index, shard_count, name, "
                   "merged) VALUES (?, ?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(KEY_VALUES(&run->key), SQL_TEXT(run->plan->name),
                              SQL_INTEGER(run->merged)),
                   error) &&
           store_read_run(store, sqlite3_last_insert_rowid(store->db), run, error) &&
           store_add_plan(store, run->id, run->plan, error);
}

bool store_update_run(Store *store, const Run *run, Error *error) {
    return sql_run(store, "UPDATE runs SET seconds = ?, threads = ?, finished = ? WHERE id = ?",
                   SQL_VALUES(SQL_REAL(run->seconds), SQL_INTEGER(run->threads),
                              SQL_INTEGER(run->finished), SQL_INTEGER(run->id)),
                   error);
}

bool store_set_verdict(Store *store, int64_t id, const char *verdict, Error *error) {
    bool ok = store_begin(store, error) &&
              sql_run(store, "UPDATE runs SET verdict = ?1 WHERE id = ?2 AND verdict IS NOT ?1",
                      SQL_VALUES(SQL_TEXT(verdict), SQL_INTEGER(id)), error);
    return store_end(store, ok, error);
}

bool store_count_reused(Store *store, int64_t id, uint64_t *games, Error *error) {
    return sql_integer(store, "SELECT sum(reused) FROM matches WHERE run = ?",
                       SQL_VALUES(SQL_INTEGER(id)), (int64_t *)games, error);
}

bool store_visit_runs(Store *store, RunVisitor *visit, void *context, Error *error) {
    Query query = query_begin(store,
                              "SELECT " RUN_COLUMNS ", name, matches, (SELECT count(*) FROM "
                              "match_games WHERE run = runs.id) FROM runs ORDER BY id",
                              NULL);
    bool ok = true;
    for (RunSummary summary = {0}; ok && next_run(&query, &summary.run);) {
        summary.name = query_text(&query, RUN_COLUMN_COUNT);
        summary.matches = (int)query_integer(&query, RUN_COLUMN_COUNT + 1);
        summary.games = (uint64_t)query_integer(&query, RUN_COLUMN_COUNT + 2);
        ok = visit(context, &summary, error);
    }
    return query_end(&query, error) && ok;
}

bool store_list_runs(Store *store, GArray *ids, Error *error) {
    Query query = query_begin(store, "SELECT id FROM runs ORDER BY id", NULL);
    while (query_next(&query))
        g_array_append_vals(ids, &(int64_t){query_integer(&query, 0)}, 1);
    return query_end(&query, error);
}

bool store_add_decision(Store *store, int64_t run, int step, const double *numbers, int count,
                        Error *error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(list, "%c%.17g", i ? ',' : '[', numbers[i]);
    g_string_append_c(list, ']');
    return sql_run(store, "REPLACE INTO run_decisions VALUES (?, ?, ?)",
                   SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(step), SQL_TEXT(list->str)), error);
}

// SQLite's own reading of numbers may be off in the last bit.
bool store_load_decisions(Store *store, int64_t run, GArray *numbers, Error *error) {
    Query query =
        query_begin(store, "SELECT numbers FROM run_decisions WHERE run = ? ORDER BY step",
                    SQL_VALUES(SQL_INTEGER(run)));
    while (query_next(&query))
        for (const char *at = query_text(&query, 0); at && *at; at = strchr(at + 1, ','))
            g_array_append_vals(numbers, &(double){strtod(at + 1, NULL)}, 1);
    return query_end(&query, error);
}

// A grant's numbers are its batch, its games and its players.
bool store_add_grants(Store *store, const Run *run, guint first, Error *error) {
    const Plan *plan = run->plan;
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
    for (guint i = first; i < plan->grants->len; i++) {
        const Grant *grant = plan_grant_at(plan, i);
        Match match = plan_match(plan, grant->match);
        g_array_append_vals(numbers, (double[]){grant->batch, (double)(grant->end - grant->first)},
                            2);
        for (int seat = 0; seat < match.game->players; seat++)
            g_array_append_vals(numbers, &(double){match.players[seat]}, 1);
    }
    return store_add_decision(store, run->id, plan_grant_at(plan, first)->batch,
                              &g_array_index(numbers, double, 0), (int)numbers->len, error) &&
           count_matches(store, run->id, plan, error);
}

bool store_load_grants(Store *store, const Run *run, Error *error) {
    Plan *plan = run->plan;
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
    if (plan_chooses(plan) && !store_load_decisions(store, run->id, numbers, error))
        return false;
    plan->salt = plan->tournament == TOURNAMENT_LEAGUE ? (uint64_t)run->id : 0;
    guint seats = (guint)plan_variant(plan, 0)->game->players;
    for (guint at = 0; at + 2 + seats <= numbers->len; at += 2 + seats) {
        const double *own = &g_array_index(numbers, double, at);
        uint16_t players[MAX_SEATS] = {0};
        bool fits = own[0] >= 0 && own[0] <= at && own[1] >= 1 && own[1] <= MAX_TUNING_GAMES;
        for (guint seat = 0; fits && seat < seats; seat++)
            if ((fits = own[2 + seat] >= 0 && own[2 + seat] < plan->entrants->len))
                players[seat] = (uint16_t)own[2 + seat];
        if (!fits)
            return sql_fail(store, SQLITE_CORRUPT, error);
        plan_grant(plan, (int)own[0], players, (uint64_t)own[1]);
    }
    return true;
}
