// The counts of a whole run, for its report.
#include <stdlib.h>

#include "harness/store/ledger.h"
#include "harness/store/sql.h"

// GROUP BY sorts on disk where it must, so memory stays flat.
static bool count_distinct(Ledger *ledger, Error *error) {
    int64_t base = ledger->shelf.base;
    Query query =
        query_begin(ledger->shelf.store,
                    "SELECT count(*), max(copies) > 1 FROM (SELECT count(*) AS copies "
                    "FROM games WHERE id BETWEEN ? AND ? GROUP BY fingerprint)",
                    SQL_VALUES(SQL_INTEGER(base), SQL_INTEGER(base + (int64_t)MAX_GAMES)));
    if (query_next(&query)) {
        ledger->tally.distinct_games = (uint64_t)query_integer(&query, 0);
        ledger->may_repeat = query_integer(&query, 1) != 0;
    }
    return query_end(&query, error);
}

static bool prepare_for_repeats(Ledger *ledger, Error *error) {
    int64_t base = ledger->shelf.base, last;
    if (!sql_integer(ledger->shelf.store,
                     "SELECT id - ?1 FROM games WHERE id BETWEEN ?1 AND ?2 ORDER BY id DESC",
                     SQL_VALUES(SQL_INTEGER(base), SQL_INTEGER(base + (int64_t)MAX_GAMES)), &last,
                     error))
        return false;
    if (last > KEY_SET_MOST_KEYS)
        return count_distinct(ledger, error);
    return key_set_init(&ledger->seen_games, (uint64_t)last, error) &&
           key_set_init(&ledger->seen_rounds, (uint64_t)last, error);
}

static bool tally_match(Store *store, const Run *run, int match, Tally *tally, Error *error) {
    Shelf shelf;
    if (!store_shelf(store, run->id, &run->experiment, match, &shelf, error))
        return false;
    Ledger ledger = ledger_begin(&shelf, run->shard.count == 0);
    bool ok = prepare_for_repeats(&ledger, error) && ledger_count_all(&ledger, error);
    free(ledger.seen_games.slots);
    free(ledger.seen_rounds.slots);
    *tally = ledger.tally;
    tally->complete = ledger.stopped || (tally->games > 0 && tally->games == shelf.match->games);
    return ok;
}

Tally *store_tally_run(Store *store, const Run *run, Error *error) {
    int count = run->experiment.match_count;
    Tally *tallies = allocate((size_t)count, sizeof *tallies, error);
    // One transaction sees one moment of a run that is still being played.
    bool ok = tallies && sql_run(store, "BEGIN", NULL, error) && store_forget_rounds(store, error);
    for (int i = 0; ok && i < count; i++)
        ok = tally_match(store, run, i + 1, &tallies[i], error);
    if (store_end(store, ok, error))
        return tallies;
    tallies_destroy(tallies, count);
    return NULL;
}

void tallies_destroy(Tally *tallies, int count) {
    for (int i = 0; tallies && i < count; i++)
        free(tallies[i].path);
    free(tallies);
}
