// The counts of a whole run, for its report.
#include <stdlib.h>

#include "harness/store/sql.h"
#include "harness/store/tally_builder.h"

// GROUP BY sorts on disk where it must, so memory stays flat.
static bool count_distinct(TallyBuilder *builder, Error *error) {
    Query query =
        query_begin(builder->rows.store,
                    "SELECT count(*), max(copies) > 1 FROM (SELECT count(*) AS copies "
                    "FROM games WHERE " IN_RANGE " GROUP BY fingerprint)",
                    SQL_VALUES(MATCH_RANGE(builder->rows.base >> NUMBER_BITS, &builder->rows)));
    if (query_next(&query)) {
        builder->tally.distinct_games = (uint64_t)query_integer(&query, 0);
        builder->may_repeat = query_integer(&query, 1) != 0;
    }
    return query_end(&query, error);
}

static bool prepare_for_repeats(TallyBuilder *builder, Error *error) {
    int64_t base = builder->rows.base, last;
    if (!sql_integer(builder->rows.store,
                     "SELECT id - ?1 FROM games WHERE id BETWEEN ?1 AND ?2 ORDER BY id DESC",
                     SQL_VALUES(SQL_INTEGER(base), SQL_INTEGER(base + (int64_t)builder->rows.last)),
                     &last, error))
        return false;
    if (last > KEY_SET_MOST_KEYS)
        return count_distinct(builder, error);
    return tally_builder_expect(builder, (uint64_t)last, error);
}

static bool take_kept(const MatchRows *rows, int64_t run, int match, TallyBuilder *builder) {
    const KeptTallies *kept = &rows->store->tallies;
    if (kept->run != run || rows->store->found_games_stored ||
        !kept->builders[match - 1].seen_games.slots ||
        kept->builders[match - 1].unbroken != rows->last)
        return false;
    *builder = kept->builders[match - 1];
    kept->builders[match - 1] = (TallyBuilder){0};
    return true;
}

static bool tally_match(Store *store, const Run *run, int match, Tally *tally, Error *error) {
    MatchRows rows;
    if (!store_match_rows(store, run->id, &run->experiment, match, &rows, error))
        return false;
    TallyBuilder builder = tally_builder_begin(&rows, run->shard.count == 0);
    bool ok = take_kept(&rows, run->id, match, &builder) ||
              (prepare_for_repeats(&builder, error) && tally_builder_count_all(&builder, error));
    builder.tally.distinct_games += key_set_flush(&builder.seen_games);
    free(builder.seen_games.slots);
    free(builder.seen_rounds.slots);
    *tally = builder.tally;
    // Format 1 weighed repeats differently, so its tests may have stopped where ours go on.
    bool stopped_by_old_rule = run->finished && builder.judges && rows.match->has_sprt &&
                               tally->repeats && builder.unbroken == tally->games;
    tally->complete = builder.stopped || stopped_by_old_rule ||
                      (tally->games > 0 && tally->games == rows.match->games);
    return ok;
}

Tally *store_tally_run(Store *store, const Run *run, Error *error) {
    int count = run->experiment.match_count;
    Tally *tallies = allocate((size_t)count, sizeof *tallies, error);
    // One transaction sees one moment of a run that is still being played.
    bool ok = tallies && sql_make_room(store, count, error) &&
              sql_run(store, "BEGIN", NULL, error) && store_forget_rounds(store, error);
    for (int i = 0; ok && i < count; i++)
        ok = tally_match(store, run, i + 1, &tallies[i], error);
    if (store_end(store, ok, error))
        return tallies;
    tallies_destroy(tallies, count);
    return NULL;
}

void tallies_destroy(Tally *tallies, int count) {
    for (int i = 0; tallies && i < count; i++)
        tally_destroy(&tallies[i]);
    free(tallies);
}
