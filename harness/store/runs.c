#include "harness/store/runs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "harness/store/sql.h"

bool store_find_run(Store *store, const RunKey *key, int64_t before, int64_t *id, bool *finished,
                    Error *error) {
    Query query = query_begin(
        store,
        "SELECT id, finished FROM runs WHERE identity = ? AND version = ? AND build = ? "
        "AND shard_index = ? AND shard_count = ? AND merged >= ? AND id < ? ORDER BY id DESC",
        SQL_VALUES(SQL_INTEGER(key->identity), SQL_TEXT(key->version), SQL_TEXT(key->build),
                   SQL_INTEGER(key->shard.index), SQL_INTEGER(key->shard.count),
                   SQL_INTEGER(key->merged), SQL_INTEGER(before)));
    bool found = query_next(&query);
    *id = found ? query_integer(&query, 0) : 0;
    *finished = found && query_integer(&query, 1);
    return query_end(&query, error);
}

bool store_find_unfinished(Store *store, const RunKey *key, const char *name, UnfinishedRun *run,
                           Error *error) {
    Query query = query_begin(
        store,
        "SELECT id, finished, version = ? AND build = ?, config, files FROM runs WHERE name = ? "
        "AND shard_index = ? AND shard_count = ? ORDER BY id DESC",
        SQL_VALUES(SQL_TEXT(key->version), SQL_TEXT(key->build), SQL_TEXT(name),
                   SQL_INTEGER(key->shard.index), SQL_INTEGER(key->shard.count)));
    *run = (UnfinishedRun){0};
    bool ok = true;
    if (query_next(&query) && !query_integer(&query, 1) && query_text(&query, 3)) {
        const char *files = query_text(&query, 4);
        *run = (UnfinishedRun){query_integer(&query, 0), query_integer(&query, 2) != 0,
                               duplicate(query_text(&query, 3), error),
                               files ? duplicate(files, error) : NULL};
        ok = run->config && (run->files || !files);
    }
    return query_end(&query, error) && ok;
}

bool store_find_shard(Store *store, int64_t *id, Error *error) {
    return sql_integer(store, "SELECT max(id) FROM runs WHERE shard_count > 0", NULL, id, error);
}

bool store_add_run(Store *store, const RunKey *key, const Experiment *experiment, const char *files,
                   int64_t *id, Error *error) {
    char *config = experiment_to_json(experiment, error);
    bool ok =
        config &&
        sql_run(store,
                "INSERT INTO runs (name, config, identity, version, build, shard_index, "
                "shard_count, merged, files) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                SQL_VALUES(SQL_TEXT(experiment->name), SQL_TEXT(config), SQL_INTEGER(key->identity),
                           SQL_TEXT(key->version), SQL_TEXT(key->build),
                           SQL_INTEGER(key->shard.index), SQL_INTEGER(key->shard.count),
                           SQL_INTEGER(key->merged), SQL_TEXT(files)),
                error);
    free(config);
    *id = sqlite3_last_insert_rowid(store->db);
    return ok;
}

bool store_claim_run(Store *store, int64_t id, bool *claimed, Error *error) {
    if (!sql_try_lock(store, id, claimed, error))
        return false;
    store->claimed_run = id;
    return sql_integer(store, "SELECT identity FROM runs WHERE id = ?", SQL_VALUES(SQL_INTEGER(id)),
                       &store->claimed_identity, error);
}

bool store_set_state(Store *store, int64_t id, RunState state, Error *error) {
    return sql_write(store, "UPDATE runs SET seconds = ?, threads = ?, finished = ? WHERE id = ?",
                     SQL_VALUES(SQL_REAL(state.seconds), SQL_INTEGER(state.threads),
                                SQL_INTEGER(state.finished), SQL_INTEGER(id)),
                     error);
}

bool store_set_verdict(Store *store, int64_t id, const char *verdict, Error *error) {
    return sql_write(store, "UPDATE runs SET verdict = ?1 WHERE id = ?2 AND verdict IS NOT ?1",
                     SQL_VALUES(SQL_TEXT(verdict), SQL_INTEGER(id)), error);
}

// The first columns of the queries below.
#define RUN_COLUMNS \
    "id, version, build, started, shard_index, shard_count, seconds, threads, finished"
enum { ID, VERSION, BUILD, STARTED, SHARD_INDEX, SHARD_COUNT, SECONDS, THREADS, FINISHED, MORE };

static RunSummary read_summary(const Query *query) {
    return (RunSummary){
        .id = query_integer(query, ID),
        .version = query_text(query, VERSION),
        .build = query_text(query, BUILD),
        .started = query_text(query, STARTED),
        .shard = {(int)query_integer(query, SHARD_INDEX), (int)query_integer(query, SHARD_COUNT)},
        .state = {query_real(query, SECONDS), (int)query_integer(query, THREADS),
                  query_integer(query, FINISHED) != 0},
    };
}

bool store_get_state(Store *store, int64_t id, RunState *state, Error *error) {
    Query query = query_begin(store, "SELECT " RUN_COLUMNS " FROM runs WHERE id = ?",
                              SQL_VALUES(SQL_INTEGER(id)));
    *state = query_next(&query) ? read_summary(&query).state : (RunState){0};
    return query_end(&query, error);
}

// A query for each run, since a visitor that makes a temporary table ends any that is open.
bool store_visit_runs(Store *store, RunVisitor *visit, void *context, Error *error) {
    bool ok = true;
    for (int64_t id = 0; ok && id >= 0;) {
        Query query = query_begin(store,
                                  "SELECT " RUN_COLUMNS ", name, verdict, "
                                  "(SELECT count(*) FROM matches WHERE run = runs.id), "
                                  "(SELECT count(*) FROM match_games WHERE run = runs.id) "
                                  "FROM runs WHERE id > ? ORDER BY id",
                                  SQL_VALUES(SQL_INTEGER(id)));
        id = -1;
        if (query_next(&query)) {
            RunSummary run = read_summary(&query);
            run.name = query_text(&query, MORE);
            run.verdict = query_text(&query, MORE + 1);
            run.matches = (int)query_integer(&query, MORE + 2);
            run.games = (uint64_t)query_integer(&query, MORE + 3);
            id = run.id;
            ok = visit(context, &run, error);
        }
        ok = query_end(&query, error) && ok;
    }
    return ok;
}

static bool read_run(const Query *query, Run *run, Error *error) {
    RunSummary summary = read_summary(query);
    const char *config = query_text(query, MORE + 1);
    if (!config || !summary.version || !summary.build || !summary.started ||
        summary.shard.index < 0 || summary.shard.index > summary.shard.count)
        return sql_fail(query->store, SQLITE_CORRUPT, error);
    *run = (Run){.id = summary.id,
                 .identity = (uint64_t)query_integer(query, MORE),
                 .shard = summary.shard,
                 .merged = query_integer(query, MORE + 2) != 0,
                 .reused = (uint64_t)query_integer(query, MORE + 3),
                 .finished = summary.state.finished,
                 .seconds = summary.state.seconds,
                 .threads = summary.state.threads};
    snprintf(run->version, sizeof run->version, "%s", summary.version);
    snprintf(run->build, sizeof run->build, "%s", summary.build);
    snprintf(run->started, sizeof run->started, "%s", summary.started);
    return experiment_from_stored(&run->experiment, config, error) ||
           error_at(error, "%s: run %" PRId64, query->store->path, run->id);
}

bool store_load_run(Store *store, int64_t id, Run *run, Error *error) {
    int64_t latest;
    if (!sql_integer(store, "SELECT max(id) FROM runs", NULL, &latest, error))
        return false;
    Query query =
        query_begin(store,
                    "SELECT " RUN_COLUMNS ", identity, config, merged, "
                    "(SELECT sum(reused) FROM matches WHERE run = runs.id) FROM runs WHERE id = ?",
                    SQL_VALUES(SQL_INTEGER(id ? id : latest)));
    bool ok = false;
    if (query_next(&query))
        ok = read_run(&query, run, error);
    else if (latest == 0)
        error_input(error, "%s: the database holds no run; play one first", store->path);
    else
        error_input(error,
                    "%s: there is no run %" PRId64 "; allowed: 1 to %" PRId64
                    ", as `winrate runs` lists them",
                    store->path, id, latest);
    return query_end(&query, error) && ok;
}

void run_destroy(Run *run) {
    experiment_destroy(&run->experiment);
}
