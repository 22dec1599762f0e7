#include "harness/results/union.h"

#include "harness/plan/seating.h"

// The parts are read side by side, so many rounds at a time, which keeps memory flat.
enum { SPAN_ROUNDS = 4000 };

// The parts that have the same game and players.
typedef struct {
    Store *store;
    bool has_several_pairings;
    KeySet certain; // its games without a random choice
    // Of this span: its other games, and the rounds and games that a pairing has.
    KeySet chance, stored;
    bool takes_partial; // whole rounds are taken first, then the games of the others
    bool has_partial, has_more;
} Group;

// The parts of one pairing share the tally of the first.
typedef struct {
    UnionPart *first, *end;
    Counter counter;
    uint64_t repeats;          // that the counter cannot see
    GArray *spares[MAX_SEATS]; // by the order of seats: a slice's games outside its whole rounds
} Pile;

typedef struct {
    GameRecord record;
    uint64_t place, stored;       // where in a pairing it is; with its result
    uint64_t anywhere, by_course; // what it is in any pairing; the second is 0 without a course
} Keyed;

static Keyed key_game(const UnionPart *part, const GameRecord *record) {
    const Match *match = &part->result.match;
    uint64_t result = record->termination, seats = 0;
    for (int seat = 0; seat < match->game->players; seat++) {
        const SeatResult *own = &record->result.seats[seat];
        result = hash_add(hash_add(result, (uint64_t)own->place), (uint64_t)own->score);
        seats = hash_add(seats, part->entry.players[seating_player(match, record->number, seat)]);
    }
    bool has_course = record->plies ? record->course : record->course & COURSE_HAS_LOG;
    uint64_t by_course = has_course ? hash_add(seats, record->course + result) : 0;
    if (record->moves && record->start)
        seats = hash_bytes(seats, record->start, strlen(record->start));
    if (record->moves)
        seats = hash_bytes(seats, record->moves, strlen(record->moves));
    if (record->randomised)
        seats = hash_add(hash_add(seats, match_seed(match)), seating_round(match, record->number));
    uint64_t place = hash_add(hash_add(part->pairing, record->fingerprint), record->number);
    return (Keyed){*record, place, hash_add(place, result), hash_add(seats, result), by_course};
}

static void keep_spare(Pile *pile, const GameRecord *record) {
    GArray **spares = &pile->spares[(record->number - 1) % pile->first->result.tally.round_games];
    *spares = g_array_append_vals(*spares ? *spares : g_array_new(false, false, sizeof *record),
                                  record, 1);
}

// Without a seed, each game of a round has its own map and facts. Any such games make a round.
static bool count_spares(Pile *pile, Error *error) {
    Tally *tally = &pile->first->result.tally;
    bool ok = true;
    for (uint64_t round = 0, first = 1; ok && first; round++) {
        pile->counter.round = (Round){0};
        first = 0;
        for (uint64_t order = 0; ok && order < tally->round_games; order++) {
            if (!pile->spares[order] || round >= pile->spares[order]->len)
                continue;
            GameRecord *record = &g_array_index(pile->spares[order], GameRecord, round);
            first = first ? first : record->number - order;
            record->number = first + order;
            ok = counter_add(&pile->counter, tally, record, error);
        }
    }
    for (int order = 0; order < MAX_SEATS; order++)
        g_clear_pointer(&pile->spares[order], g_array_unref);
    return ok;
}

static bool take_round(Group *group, Pile *pile, const Keyed *games, int count, bool keeps_copies,
                       Error *error) {
    Tally *tally = &pile->first->result.tally;
    bool whole = count == tally->round_games, is_repeat = group->has_several_pairings;
    group->has_partial |= !whole && count > 0;
    uint64_t key = 0, rounds = tally->rounds, repeats = tally->repeats;
    for (int i = 0; i < count; i++)
        key = hash_add(key, games[i].stored);
    if (whole == group->takes_partial)
        return true;
    if (!key_set_make_room(&group->stored, error))
        return false;
    bool is_copy = whole && !key_set_add(&group->stored, key);
    pile->counter.round = (Round){0};
    for (const Keyed *own = games; own < games + count && (keeps_copies || !is_copy); own++) {
        KeySet *seen = own->record.randomised ? &group->chance : &group->certain;
        if (!key_set_make_room(&group->stored, error) || !key_set_make_room(seen, error))
            return false;
        if (own->record.plies == 0)
            key_set_add(&group->stored, own->place);
        if (group->has_several_pairings) {
            bool has_new_course = !own->by_course || key_set_add(seen, own->by_course);
            is_repeat &= !(key_set_add(seen, own->anywhere) && has_new_course);
        }
        if (!key_set_add(&group->stored, own->stored) && !whole)
            continue;
        if (!whole && pile->first->slice)
            keep_spare(pile, &own->record);
        else if (!counter_add(&pile->counter, tally, &own->record, error))
            return false;
    }
    pile->repeats += (is_repeat || is_copy) && tally->rounds > rounds && tally->repeats == repeats;
    return true;
}

// A referee's game has no moves, so two may agree by chance. If a part ever contradicts an earlier
// one, it was played anew: to drop the rounds that agree would move its score toward a half.
static bool is_played_anew(const Group *group, const UnionPart *part, uint64_t first,
                           uint64_t last) {
    GameCursor *cursor = games_begin(group->store, &part->rows, first, last);
    bool differs = false;
    for (const GameRecord *record; !differs && (record = games_next(cursor)) && !record->plies;) {
        Keyed game = key_game(part, record);
        differs =
            key_set_has(&group->stored, game.place) && !key_set_has(&group->stored, game.stored);
    }
    games_end(cursor, &(Error){0}); // the same games are read next
    return differs;
}

static bool read_span(Group *group, Pile *pile, const UnionPart *part, uint64_t span,
                      Error *error) {
    uint64_t size = part->rows.share.round_games;
    uint64_t first = span * SPAN_ROUNDS * size + 1, last = first + SPAN_ROUNDS * size - 1;
    bool keeps_copies = part > pile->first && is_played_anew(group, part, first, last), ok = true;
    GameCursor *cursor = (group->has_several_pairings || part->slice
                              ? games_begin_whole
                              : games_begin)(group->store, &part->rows, first, MAX_GAMES);
    Keyed games[MAX_SEATS];
    int count = 0;
    for (const GameRecord *record; ok && (record = games_next(cursor));) {
        if (record->number > last) {
            group->has_more = true;
            break;
        }
        if (count && (record->number - 1) / size != (games->record.number - 1) / size) {
            ok = take_round(group, pile, games, count, keeps_copies, error);
            count = 0;
        }
        if (!part->slice || slice_has(part->slice, record))
            games[count++] = key_game(part, record);
    }
    return games_end(cursor, error) && ok &&
           take_round(group, pile, games, count, keeps_copies, error);
}

// The games lean toward a verdict if an SPRT stopped the last of them, or may yet.
static void end_pile(Pile *pile) {
    Result *result = &pile->first->result;
    counter_end(&pile->counter, &result->tally);
    result->tally.repeats = MIN(result->tally.rounds, result->tally.repeats + pile->repeats);
    for (UnionPart *part = pile->first; part < pile->end; part++) {
        part->entry.result =
            part == pile->first && (result->tally.games || !part->slice) ? result : NULL;
        const Match *match = &part->result.match;
        if (!result->tally.judged && match->series->has_sprt && part->rows.share.stride == 1 &&
            part->rows.last >= result->tally.games) {
            result->match = *match;
            result->tally.judged = g_new0(Judged, 1);
        }
    }
}

static bool count_group(Store *store, UnionPart *parts, UnionPart *end, Error *error) {
    g_autofree Pile *piles = g_new(Pile, end - parts);
    int count = 0;
    bool ok = true;
    for (UnionPart *part = parts; ok && part < end; part++) {
        const Match *match = &part->result.match;
        if (part == parts || part->pairing != part[-1].pairing) {
            piles[count++] = (Pile){part, .counter = counter_begin(0)};
            part->result.tally = tally_begin(match->game->players, match->series->round_games);
        }
        piles[count - 1].end = part + 1;
        ok = store_match_rows(store, part->run, match->number, &part->rows, error);
    }
    Group group = {store, count > 1, {MAX_GAMES}, .has_more = true};
    for (uint64_t span = 0; ok && group.has_more; span++) {
        group.has_more = group.has_partial = false;
        group.chance = group.stored = (KeySet){MAX_GAMES};
        for (int pass = 0; pass <= group.has_partial; pass++) {
            group.takes_partial = pass;
            for (Pile *pile = piles; pile < piles + count; pile++)
                for (UnionPart *part = pile->first; ok && part < pile->end; part++)
                    ok = !part->rows.pairing || read_span(&group, pile, part, span, error);
        }
        g_free(group.chance.slots);
        g_free(group.stored.slots);
    }
    g_free(group.certain.slots);
    for (int i = 0; i < count; i++) {
        ok &= count_spares(&piles[i], error);
        end_pile(&piles[i]);
    }
    return ok;
}

// The same for any order of the players.
static uint64_t group_of(const UnionPart *part) {
    uint64_t sum = 0;
    for (int i = 0; i < part->result.match.game->players; i++)
        sum += hash_add(hash_add(1, (uint64_t)part->rules), part->entry.players[i]);
    return sum;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// A rotation holds the games of fixed seats, so it goes first.
static int by_group(const void *left, const void *right) {
    const UnionPart *a = left, *b = right;
    int order = compare(group_of(a), group_of(b));
    order = order ? order : b->result.match.series->rotate - a->result.match.series->rotate;
    return order ? order : compare(a->pairing, b->pairing);
}

static void clear_part(void *part) {
    tally_destroy(&((UnionPart *)part)->result.tally);
}

GArray *union_new(void) {
    GArray *parts = g_array_new(false, false, sizeof(UnionPart));
    g_array_set_clear_func(parts, clear_part);
    return parts;
}

bool union_count(Store *store, GArray *parts, Error *error) {
    UnionPart *first = &g_array_index(parts, UnionPart, 0), *last = first + parts->len;
    for (UnionPart *part = first; part < last; part++) {
        part->pairing = pairing_identity(&part->result.match);
        for (int i = 0; i < part->result.match.game->players; i++)
            part->pairing = hash_add(part->pairing, part->entry.players[i]);
    }
    g_array_sort(parts, by_group);
    for (UnionPart *end = first; first < last; first = end) {
        while (end < last && group_of(end) == group_of(first))
            end++;
        if ((end > first + 1 || !first->entry.result) && !count_group(store, first, end, error))
            return false;
    }
    return true;
}

static int by_run(const void *left, const void *right) {
    const UnionPart *a = *(UnionPart *const *)left, *b = *(UnionPart *const *)right;
    return a->run != b->run ? compare((uint64_t)a->run, (uint64_t)b->run)
                            : a->result.match.number - b->result.match.number;
}

GArray *union_entries(const GArray *parts, int rules) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < parts->len; i++) {
        UnionPart *part = &g_array_index(parts, UnionPart, i);
        if (part->rules == rules && part->entry.result)
            g_ptr_array_add(own, part);
    }
    g_ptr_array_sort(own, by_run);
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    for (guint i = 0; i < own->len; i++)
        g_array_append_val(entries, ((UnionPart *)own->pdata[i])->entry);
    return entries;
}
