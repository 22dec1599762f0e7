#include "harness/store/engine_use.h"

#include <stdlib.h>

#include "harness/store/sql.h"

static bool load_engines(Store *store, int64_t run, EngineUses *uses, Error *error) {
    Query query = query_begin(store,
                              "SELECT count(*) OVER (), player, sum(moves), sum(overruns), "
                              "max(peak_memory_bytes), max(slowest_move_seconds), sum(cpu_seconds) "
                              "FROM engine_log WHERE run = ? GROUP BY player ORDER BY player",
                              SQL_VALUES(SQL_INTEGER(run)));
    bool ok = true;
    while (ok && query_next(&query)) {
        if (!uses->engines)
            uses->engines =
                allocate((size_t)query_integer(&query, 0), sizeof *uses->engines, error);
        const char *text = query_text(&query, 1);
        char *label = uses->engines ? duplicate(text ? text : "", error) : NULL;
        ok = label;
        if (ok)
            uses->engines[uses->count++] = (EngineUse){label,
                                                       (uint64_t)query_integer(&query, 2),
                                                       (uint64_t)query_integer(&query, 3),
                                                       (uint64_t)query_integer(&query, 4),
                                                       query_real(&query, 5),
                                                       query_real(&query, 6)};
    }
    return query_end(&query, error) && ok;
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
    *uses = (EngineUses){0};
    return load_engines(store, run, uses, error) && count_endings(store, run, uses, error);
}

void engine_uses_destroy(EngineUses *uses) {
    for (int i = 0; i < uses->count; i++)
        free(uses->engines[i].label);
    free(uses->engines);
}
