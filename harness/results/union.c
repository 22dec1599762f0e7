#include "harness/results/union.h"

// The matches are read side by side, so many rounds at a time, which keeps memory flat.
enum { SPAN_ROUNDS = 4000 };

typedef struct {
    Tally *tally;
    Counter counter;
    KeySet seen;        // rounds and games of this span
    uint64_t pairing;   // of the match being read
    bool takes_partial; // whole rounds are taken first, then the games of the others
    bool has_partial, has_more;
} Union;

static uint64_t game_key(const Union *all, const GameRecord *record) {
    return hash_add(hash_add(all->pairing, record->fingerprint), record->number);
}

static bool take_round(Union *all, const GameRecord *games, int count, Error *error) {
    bool whole = count == all->tally->round_games;
    all->has_partial |= !whole && count > 0;
    uint64_t key = 0;
    for (int i = 0; i < count; i++)
        key = hash_add(key, game_key(all, &games[i]));
    if (!key_set_make_room(&all->seen, error)) // which is for a round and its games
        return false;
    if (whole == all->takes_partial || (whole && !key_set_add(&all->seen, key)))
        return true;
    all->counter.round = (Round){0};
    for (int i = 0; i < count; i++)
        if ((key_set_add(&all->seen, game_key(all, &games[i])) || whole) &&
            !counter_add(&all->counter, all->tally, &games[i], error))
            return false;
    return true;
}

static bool read_span(Union *all, Store *store, const UnionPart *part, uint64_t first,
                      Error *error) {
    all->pairing = part->pairing;
    uint64_t size = all->tally->round_games;
    GameCursor *cursor = games_begin(store, &part->rows, first, MAX_GAMES);
    GameRecord games[MAX_SEATS];
    int count = 0;
    bool ok = true;
    for (const GameRecord *record; ok && (record = games_next(cursor));) {
        if (record->number >= first + SPAN_ROUNDS * size) {
            all->has_more = true;
            break;
        }
        if (count && (record->number - 1) / size != (games[0].number - 1) / size) {
            ok = take_round(all, games, count, error);
            count = 0;
        }
        games[count++] = *record;
    }
    return games_end(cursor, error) && ok && take_round(all, games, count, error);
}

bool union_count(Store *store, const UnionPart *parts, int count, Tally *tally, Error *error) {
    Union all = {tally, counter_begin(0), .has_more = true};
    bool ok = true;
    for (uint64_t first = 1; ok && all.has_more;
         first += (uint64_t)SPAN_ROUNDS * tally->round_games) {
        all.has_more = all.has_partial = false;
        all.seen = (KeySet){MAX_GAMES};
        for (int pass = 0; ok && pass <= all.has_partial; pass++) {
            all.takes_partial = pass;
            for (int i = 0; ok && i < count; i++)
                ok = read_span(&all, store, &parts[i], first, error);
        }
        g_free(all.seen.slots);
    }
    counter_end(&all.counter, tally);
    return ok;
}
