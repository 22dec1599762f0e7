#include "harness/store/tally_union.h"

#include <stdlib.h>

#include "harness/store/sql.h"
#include "harness/store/tally_builder.h"

// The matches are read side by side, so many games at a time, which keeps memory flat.
enum { SPAN = 2000 * MAX_ROUND_GAMES };

typedef struct {
    TallyBuilder builder;
    KeySet seen;        // rounds and games of this span
    uint64_t first;     // its first game
    uint64_t pairing;   // of the match being read
    bool takes_partial; // whole rounds are taken first, then the games of the others
    bool has_partial, has_more;
} Union;

static uint64_t game_key(const Union *all, const GameRecord *record) {
    return hash_add(hash_add(all->pairing, record->fingerprint), record->number);
}

static bool take_round(Union *all, const GameRecord *games, int count, Error *error) {
    bool whole = count == all->builder.tally.round_games;
    all->has_partial |= !whole && count > 0;
    uint64_t key = 0;
    for (int i = 0; i < count; i++)
        key = hash_add(key, game_key(all, &games[i]));
    if (whole == all->takes_partial || (whole && !key_set_add(&all->seen, key)))
        return true;
    all->builder.round = (Round){0};
    for (int i = 0; i < count; i++)
        if ((key_set_add(&all->seen, game_key(all, &games[i])) || whole) &&
            !tally_builder_add(&all->builder, &games[i], error))
            return false;
    return true;
}

static bool read_span(Union *all, const UnionPart *part, Error *error) {
    all->pairing = part->pairing;
    uint64_t size = (uint64_t)all->builder.tally.round_games;
    Query query = games_begin(&part->rows, all->first, MAX_GAMES);
    GameRecord games[MAX_ROUND_GAMES];
    int count = 0;
    bool ok = true;
    for (GameRecord record; ok && games_next(&query, &record);) {
        if (record.number >= all->first + SPAN) {
            all->has_more = true;
            break;
        }
        if (count && (record.number - 1) / size != (games[0].number - 1) / size) {
            ok = take_round(all, games, count, error);
            count = 0;
        }
        games[count++] = record;
    }
    return query_end(&query, error) && ok && take_round(all, games, count, error);
}

static bool count_union(Union *all, const UnionPart *parts, int count, Error *error) {
    uint64_t keys = 0;
    for (int i = 0; i < count; i++)
        keys += 2 * (parts[i].rows.last < SPAN ? parts[i].rows.last : SPAN);
    bool ok = true;
    for (all->first = 1, all->has_more = true; ok && all->has_more; all->first += SPAN) {
        all->has_more = all->has_partial = false;
        ok = key_set_init(&all->seen, keys, error);
        for (int pass = 0; ok && pass <= all->has_partial; pass++) {
            all->takes_partial = pass;
            for (int i = 0; ok && i < count; i++)
                ok = read_span(all, &parts[i], error);
        }
        free(all->seen.slots);
    }
    return ok;
}

Tally *store_tally_unions(Store *store, const UnionPart *parts, const int *ends, int count,
                          Error *error) {
    Tally *tallies = allocate((size_t)count, sizeof *tallies, error);
    bool ok = tallies && sql_run(store, "BEGIN", NULL, error) && store_forget_rounds(store, error);
    for (int i = 0, first = 0; ok && i < count; first = ends[i++]) {
        Union all = {tally_builder_begin(&parts[first].rows, false)};
        ok = count_union(&all, &parts[first], ends[i] - first, error);
        tallies[i] = all.builder.tally;
    }
    if (store_end(store, ok, error))
        return tallies;
    tallies_destroy(tallies, count);
    return NULL;
}
