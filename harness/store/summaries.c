#include "harness/store/summaries.h"

#include "engine/base/param.h"
#include "harness/store/journal.h"
#include "harness/store/sql.h"

static void clear_engine_use(void *use) {
    g_free(((EngineUse *)use)->label);
}

static bool load_engines(Store *store, int64_t run, GArray *engines, Error *error) {
    Query query = query_begin(store,
                              "SELECT ifnull(player, ''), sum(moves), sum(overruns), "
                              "max(peak_memory_bytes), max(slowest_move_seconds), sum(cpu_seconds) "
                              "FROM engine_log WHERE run = ? GROUP BY player ORDER BY player",
                              SQL_VALUES(SQL_INTEGER(run)));
    while (query_next(&query)) {
        EngineUse use = {g_strdup(query_text(&query, 0)),
                         (uint64_t)query_integer(&query, 1),
                         (uint64_t)query_integer(&query, 2),
                         (uint64_t)query_integer(&query, 3),
                         query_real(&query, 4),
                         query_real(&query, 5)};
        g_array_append_val(engines, use);
    }
    return query_end(&query, error);
}

static bool count_endings(Store *store, int64_t run, EngineUses *uses, Error *error) {
    Query query = query_begin(store,
                              "SELECT sum(ending IS 'resigned'), sum(ending IS 'adjudicated'), "
                              "sum(ending IS 'max_plies') FROM match_games WHERE run = ?",
                              SQL_VALUES(SQL_INTEGER(run)));
    if (query_next(&query)) {
        uses->resigned = (uint64_t)query_integer(&query, 0);
        uses->adjudicated = (uint64_t)query_integer(&query, 1);
        uses->capped = (uint64_t)query_integer(&query, 2);
    }
    return query_end(&query, error);
}

bool store_load_engine_uses(Store *store, int64_t run, EngineUses *uses, Error *error) {
    *uses = (EngineUses){g_array_new(false, false, sizeof(EngineUse))};
    g_array_set_clear_func(uses->engines, clear_engine_use);
    return load_engines(store, run, uses->engines, error) && count_endings(store, run, uses, error);
}

static void clear_fact(void *block) {
    Fact *fact = block;
    g_free(fact->key);
    g_free(fact->game);
    g_free(fact->player);
}

GArray *store_load_facts(Store *store, int64_t run, Error *error) {
    g_autoptr(GArray) facts = g_array_new(false, false, sizeof(Fact));
    g_array_set_clear_func(facts, clear_fact);
    Query query = query_begin(
        store,
        "SELECT key, game, player, sum(games), total(mean * games) / sum(games), total(mean), "
        "total(mean * mean), count(mean) FROM (SELECT key, game, "
        "json_extract(players, '$[' || (seat - 1) || ']') AS player, "
        "sum(typeof(value) != 'text') AS games, avg(iif(typeof(value) = 'text', NULL, value)) AS "
        "mean "
        "FROM seated_facts WHERE run = ? GROUP BY key, game, player, (number - 1) / round_games) "
        "GROUP BY key, player, game ORDER BY key, player, game",
        SQL_VALUES(SQL_INTEGER(run)));
    while (query_next(&query)) {
        Fact fact = {
            g_strdup(query_text(&query, 0)),
            g_strdup(query_text(&query, 1)),
            g_strdup(query_text(&query, 2)),
            (uint64_t)query_integer(&query, 3),
            query_real(&query, 4),
            {query_real(&query, 5), query_real(&query, 6), (uint64_t)query_integer(&query, 7)}};
        g_array_append_val(facts, fact);
    }
    return query_end(&query, error) ? g_steal_pointer(&facts) : NULL;
}

bool store_add_generation(Store *store, uint64_t training, const Generation *generation,
                          Error *error) {
    const Generation *g = generation;
    bool ok =
        store_begin(store, error) &&
        sql_run(store, "REPLACE INTO generations VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                SQL_VALUES(SQL_INTEGER(training), SQL_INTEGER(g->generation), SQL_INTEGER(g->run),
                           SQL_INTEGER(g->games), SQL_INTEGER(g->positions), SQL_REAL(g->seconds),
                           SQL_REAL(g->policy_loss), SQL_REAL(g->value_loss), SQL_REAL(g->score),
                           SQL_REAL(g->score_low), SQL_REAL(g->score_high), SQL_REAL(g->elo),
                           SQL_REAL(g->elo_low), SQL_REAL(g->elo_high)),
                error);
    return store_end(store, ok, error);
}

static Generation read_generation(const Query *query) {
    Generation generation = {.generation = (int)query_integer(query, 1),
                             .run = query_integer(query, 2),
                             .games = (uint64_t)query_integer(query, 3),
                             .positions = (uint64_t)query_integer(query, 4)};
    Generation *g = &generation;
    double *const reals[] = {&g->seconds, &g->policy_loss, &g->value_loss,
                             &g->score,   &g->score_low,   &g->score_high,
                             &g->elo,     &g->elo_low,     &g->elo_high};
    for (int i = 0; i < (int)COUNT_OF(reals); i++)
        *reals[i] = query_real(query, 5 + i);
    return generation;
}

bool store_load_generations(Store *store, int64_t run, GArray *generations, Error *error) {
    Query query =
        query_begin(store,
                    "SELECT * FROM generations WHERE training = "
                    "(SELECT training FROM generations WHERE run = ?) ORDER BY generation",
                    SQL_VALUES(SQL_INTEGER(run)));
    while (query_next(&query)) {
        Generation generation = read_generation(&query);
        g_array_append_val(generations, generation);
    }
    return query_end(&query, error);
}
