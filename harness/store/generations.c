#include "harness/store/generations.h"

#include <stdlib.h>

#include "harness/store/sql.h"

bool store_add_generation(Store *store, uint64_t training, const Generation *generation,
                          Error *error) {
    const Generation *g = generation;
    return sql_write(store, "REPLACE INTO generations VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                     SQL_VALUES(SQL_INTEGER(training), SQL_INTEGER(g->generation),
                                SQL_INTEGER(g->run), SQL_INTEGER(g->games),
                                SQL_INTEGER(g->positions), SQL_REAL(g->seconds),
                                SQL_REAL(g->policy_loss), SQL_REAL(g->value_loss),
                                SQL_REAL(g->score), SQL_REAL(g->score_low), SQL_REAL(g->score_high),
                                SQL_REAL(g->elo), SQL_REAL(g->elo_low), SQL_REAL(g->elo_high)),
                     error);
}

static Generation read_generation(const Query *query) {
    Generation generation = {.generation = (int)query_integer(query, 2),
                             .run = query_integer(query, 3),
                             .games = (uint64_t)query_integer(query, 4),
                             .positions = (uint64_t)query_integer(query, 5)};
    Generation *g = &generation;
    double *const reals[] = {&g->seconds, &g->policy_loss, &g->value_loss,
                             &g->score,   &g->score_low,   &g->score_high,
                             &g->elo,     &g->elo_low,     &g->elo_high};
    for (int i = 0; i < (int)COUNT_OF(reals); i++)
        *reals[i] = query_real(query, 6 + i);
    return generation;
}

bool store_load_generations(Store *store, int64_t run, Generation **generations, int *count,
                            Error *error) {
    Query query =
        query_begin(store,
                    "SELECT count(*) OVER (), * FROM generations WHERE training = "
                    "(SELECT training FROM generations WHERE run = ?) ORDER BY generation",
                    SQL_VALUES(SQL_INTEGER(run)));
    *generations = NULL;
    *count = 0;
    bool ok = true;
    while (ok && query_next(&query)) {
        if (!*generations)
            *generations = allocate((size_t)query_integer(&query, 0), sizeof **generations, error);
        ok = *generations != NULL;
        if (ok)
            (*generations)[(*count)++] = read_generation(&query);
    }
    if (query_end(&query, error) && ok)
        return true;
    free(*generations);
    *generations = NULL;
    return false;
}
