#include "harness/store/tally_builder.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"
#include "harness/store/sql.h"

bool store_forget_rounds(Store *store, Error *error) {
    return sql_run(store, "CREATE TEMP TABLE IF NOT EXISTS seen (id INTEGER PRIMARY KEY)", NULL,
                   error) &&
           sql_run(store, "PRAGMA temp.cache_size = -20000", NULL, error) &&
           sql_run(store, "DELETE FROM seen", NULL, error);
}

TallyBuilder tally_builder_begin(const MatchRows *rows, bool judges) {
    const Match *match = rows->match;
    return (TallyBuilder){.rows = *rows,
                          .tally = tally_begin(match->game->players, seating_round_games(match)),
                          .judges = judges && match_may_stop(match),
                          .may_repeat = true};
}

void tally_builder_destroy(TallyBuilder *builder) {
    tally_destroy(&builder->tally);
    free(builder->seen_games.slots);
    free(builder->seen_rounds.slots);
}

bool tally_builder_expect(TallyBuilder *builder, uint64_t most_games, Error *error) {
    return key_set_init(&builder->seen_games, most_games, error) &&
           key_set_init(&builder->seen_rounds, most_games / (uint64_t)builder->tally.round_games,
                        error);
}

void store_keep_tallies(Store *store, int64_t run, TallyBuilder *builders, int count) {
    for (int i = 0; i < store->tallies.count; i++)
        tally_builder_destroy(&store->tallies.builders[i]);
    free(store->tallies.builders);
    store->tallies = (KeptTallies){run, builders, count};
}

static bool is_new_round(TallyBuilder *builder, bool *is_new, Error *error) {
    *is_new = true;
    if (builder->round_is_random || !builder->may_repeat)
        return true;
    if (builder->seen_rounds.slots) {
        *is_new = key_set_add(&builder->seen_rounds, builder->round.fingerprint);
        return true;
    }
    uint64_t key = hash_add(builder->round.fingerprint, (uint64_t)builder->rows.base);
    bool ok = sql_run(builder->rows.store, "INSERT OR IGNORE INTO seen VALUES (?)",
                      SQL_VALUES(SQL_INTEGER(key)), error);
    *is_new = sqlite3_changes(builder->rows.store->db) > 0;
    return ok;
}

static bool count_game(TallyBuilder *builder, const GameRecord *record, Error *error) {
    Tally *tally = &builder->tally;
    CountedGame game = {.number = record->number,
                        .fingerprint = record->fingerprint,
                        .outcome = &record->outcome,
                        .termination = record->termination,
                        .forfeiter = record->forfeiter,
                        .plies = record->plies,
                        .nanoseconds = record->nanoseconds,
                        .think = record->think};
    for (int seat = 0; seat < tally->players; seat++)
        game.players[seat] = seating_player(builder->rows.match, record->number, seat);
    if (builder->seen_games.slots)
        tally->distinct_games += key_set_offer(&builder->seen_games, record->fingerprint);
    if (!tally_add_game(tally, &builder->round, &game, error))
        return false;
    builder->round_is_random =
        record->randomised || (builder->round.games > 1 && builder->round_is_random);
    bool is_new;
    return builder->round.games < tally->round_games ||
           (is_new_round(builder, &is_new, error) &&
            tally_add_round(tally, &builder->round, !is_new, error));
}

bool tally_builder_add(TallyBuilder *builder, const GameRecord *record, Error *error) {
    Tally *tally = &builder->tally;
    if (!count_game(builder, record, error))
        return false;
    builder->unbroken += record->number == builder->unbroken + 1;
    if (!builder->judges || builder->unbroken != tally->games)
        return true;
    StoppingRule rule = match_stopping(builder->rows.match);
    tally->stop = STOP_NONE;
    bool ok = tally->games % (uint64_t)tally->round_games || stopping_judge(&rule, tally, error);
    builder->stopped = tally->stop != STOP_NONE;
    return ok;
}

static bool count_games(TallyBuilder *builder, uint64_t last, bool all, Error *error) {
    Query query = games_begin(&builder->rows, builder->unbroken + 1, last);
    bool ok = true;
    for (GameRecord record; ok && (all || !builder->stopped) && games_next(&query, &record) &&
                            (all || record.number == builder->unbroken + 1);)
        ok = tally_builder_add(builder, &record, error);
    return query_end(&query, error) && ok;
}

bool tally_builder_follow(TallyBuilder *builder, uint64_t last, Error *error) {
    return last <= builder->unbroken || count_games(builder, last, false, error);
}

bool tally_builder_count_all(TallyBuilder *builder, Error *error) {
    return count_games(builder, MAX_GAMES, true, error);
}
