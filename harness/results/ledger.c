#include "harness/results/ledger.h"

#include "harness/results/stopping.h"
#include "harness/store/journal.h"

// They take 16 MB. SQLite counts the distinct games of a match that has more than its share.
enum { MOST_KEYS = 1500000 };

static void free_open_match(void *block) {
    OpenMatch *open = block;
    counter_end(&open->counter, &(Tally){.games = MAX_GAMES});
    g_clear_pointer(&open->gaps, g_array_unref);
    g_clear_pointer(&open->early, g_hash_table_unref);
    g_free(open);
}

void ledger_free(Ledger *ledger) {
    if (!ledger)
        return;
    for (int i = 0; ledger->results && i < ledger->run.plan->match_count; i++) {
        tally_destroy(&ledger->results[i].tally);
        g_free(ledger->results[i].judgement);
        if (ledger->scores && ledger->scores[i])
            g_array_unref(ledger->scores[i]);
    }
    g_hash_table_unref(ledger->open);
    g_free(ledger->results);
    g_free(ledger->scores);
    run_clear(&ledger->run);
    g_free(ledger);
}

static Result *begin_result(Ledger *ledger, const Match *match) {
    Result *result = &ledger->results[match->number - 1];
    *result = (Result){*match, tally_begin(match->game->players, match->series->round_games)};
    return result;
}

OpenMatch *ledger_begin_match(Ledger *ledger, const Match *match, const MatchRows *rows) {
    uint64_t keys = MOST_KEYS / (ledger->is_playing ? plan_most_matches(ledger->run.plan) : 1);
    if (match->series->games > MOST_KEYS && !stopping_is_sequential(match->series))
        keys = 0;
    OpenMatch *open = g_new(OpenMatch, 1);
    *open = (OpenMatch){*rows, .counter = counter_begin(MIN(keys, rows->last))};
    g_hash_table_insert(ledger->open, &begin_result(ledger, match)->match.number, open);
    return open;
}

// A shard sees only some of the rounds, so `merge` decides.
static bool is_judged(const Ledger *ledger, const Series *series) {
    return !ledger->run.key.shard.count &&
           (stopping_is_gate(series) || stopping_is_sequential(series));
}

static void compare_places(RoundScore *score, const Match *match, const GameRecord *record) {
    int seats = match->game->players, places[MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++)
        places[seating_player(match, record->number, seat)] = record->result.seats[seat].place;
    for (int b = 1; b < seats && places[0]; b++)
        for (int a = 0; a < b; a++)
            score->ahead[pair_index(a, b)] += (places[a] <= places[b]) + (places[a] < places[b]);
}

static void keep_score(GArray **scores, const Tally *tally, OpenMatch *open) {
    size_t size = offsetof(RoundScore, ahead) + (size_t)pair_index(0, tally->players);
    open->score.parts = (uint16_t)open->counter.round.players->parts;
    open->score.disputes = (uint8_t)(tally->round_games - open->counter.round.games);
    open->score.is_repeat = tally->repeats_in_a_row > 0;
    *scores = *scores ? *scores : g_array_new(false, false, (guint)(size + size % 2));
    g_array_append_vals(*scores, &open->score, 1);
    open->score = (RoundScore){0};
}

static bool count(Ledger *ledger, Result *result, OpenMatch *open, const GameRecord *record,
                  Error *error) {
    Tally *tally = &result->tally;
    const Series *series = result->match.series;
    bool is_next = record->number == share_number(open->rows.share, open->slot);
    if (!is_next && tally->games == open->slot)
        stopping_settle(series, tally);
    if (!counter_add(&open->counter, tally, record, error))
        return false;
    open->slot += is_next;
    const Round *round = &open->counter.round;
    if (!is_next)
        return true;
    tally->stop = STOP_NONE;
    if (ledger->scores && plan_chooses(ledger->run.plan))
        compare_places(&open->score, &result->match, record);
    if (record->number != (round->index + 1) * tally->round_games)
        return true;
    if (ledger->scores)
        keep_score(&ledger->scores[result->match.number - 1], tally, open);
    if (is_judged(ledger, series))
        stopping_judge(series, tally);
    return true;
}

// While a run is played, it counts up to the next missing game or the match's stop.
static bool count_stored(Ledger *ledger, Result *result, OpenMatch *open, Error *error) {
    Share share = open->rows.share;
    GameCursor *games =
        games_begin(ledger->store, &open->rows, share_number(share, open->slot), MAX_GAMES);
    bool ok = true;
    for (const GameRecord *record; ok && (record = games_next(games));) {
        if (ledger->is_playing &&
            (result->tally.stop || record->number != share_number(share, open->slot)))
            break;
        open->ahead -= open->ahead > 0;
        ok = count(ledger, result, open, record, error);
    }
    return games_end(games, error) && ok;
}

static bool needs_games(const Result *result, const OpenMatch *open) {
    return !result->tally.stop && open->slot < share_slots(open->rows.share, open->rows.last);
}

static bool end_match(Ledger *ledger, Result *result, OpenMatch *open, Error *error) {
    Tally *tally = &result->tally;
    bool ok =
        (!ledger->is_playing || !tally->stop || tally->games == open->rows.last ||
         store_end_match_at(ledger->store, ledger->run.id, &open->rows, tally->games, error)) &&
        (counter_end(&open->counter, tally) ||
         store_count_distinct(ledger->store, &open->rows, &tally->distinct_games, error));
    tally->complete = tally->stop || tally->games == open->rows.last;
    g_hash_table_remove(ledger->open, &result->match.number);
    return ok;
}

static bool settle(Ledger *ledger, Result *result, OpenMatch *open, Error *error) {
    stopping_settle(result->match.series, &result->tally);
    return (ledger->is_playing && needs_games(result, open)) ||
           end_match(ledger, result, open, error);
}

// Counts the games that were waiting for the last one.
static bool catch_up(Ledger *ledger, Result *result, OpenMatch *open, Error *error) {
    while (open->ahead && !result->tally.stop) {
        uint64_t slot = open->slot, number = share_number(open->rows.share, slot);
        g_autofree GameRecord *record = NULL;
        if (open->early)
            g_hash_table_steal_extended(open->early, &number, (void **)&record, NULL);
        open->ahead -= record != NULL;
        if (record ? !count(ledger, result, open, record, error)
                   : open->gaps && !count_stored(ledger, result, open, error))
            return false;
        if (open->slot == slot)
            break;
    }
    return true;
}

static bool add_game(Ledger *ledger, Result *result, OpenMatch *open, const GameRecord *record,
                     Error *error) {
    uint64_t next = share_number(open->rows.share, open->slot);
    if (record->number == next)
        return count(ledger, result, open, record, error);
    if (record->number > next) {
        if (!open->early)
            open->early = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
        g_hash_table_add(open->early, g_memdup2(record, record_size(result->tally.players)));
        open->ahead++;
    }
    return true;
}

bool ledger_add(Ledger *ledger, const GameSpan *span, bool are_doubtful, Error *error) {
    OpenMatch *open = ledger_open_match(ledger, span->match);
    Result *result = &ledger->results[span->match - 1];
    if (!open)
        return true;
    GameCursor *stored = are_doubtful
                             ? games_begin(ledger->store, &open->rows, span->records[0]->number,
                                           span->records[span->count - 1]->number)
                             : NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < span->count && !result->tally.stop; i++) {
        const GameRecord *record = stored ? games_next(stored) : span->records[i];
        ok = !record || add_game(ledger, result, open, record, error);
    }
    return (!stored || games_end(stored, error)) && ok && catch_up(ledger, result, open, error) &&
           settle(ledger, result, open, error);
}

bool ledger_end_matches(Ledger *ledger, Error *error) {
    for (int i = 0; i < ledger->run.plan->match_count; i++) {
        OpenMatch *open = ledger_open_match(ledger, i + 1);
        Result *result = &ledger->results[i];
        if (open && !(store_end_match_at(ledger->store, ledger->run.id, &open->rows,
                                         result->tally.games, error) &&
                      end_match(ledger, result, open, error)))
            return false;
    }
    return true;
}

static bool find_gaps(Ledger *ledger, OpenMatch *open, Error *error) {
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(Gap));
    if (!store_find_gaps(ledger->store, &open->rows, open->slot, gaps, error))
        return false;
    for (guint i = 1; i < gaps->len; i++)
        open->ahead += g_array_index(gaps, Gap, i).first - g_array_index(gaps, Gap, i - 1).end;
    open->gaps = gaps->len > 1 ? g_steal_pointer(&gaps) : NULL;
    return true;
}

static bool load_match(void *context, int number, const MatchRows *rows, Error *error) {
    Ledger *ledger = context;
    if (number < 1 || number > ledger->run.plan->match_count ||
        ledger->results[number - 1].match.series)
        return error_broken(error, "the database is damaged: run %d has a stray match %d",
                            (int)ledger->run.id, number);
    Match match = plan_match(ledger->run.plan, number);
    OpenMatch *open = ledger_begin_match(ledger, &match, rows);
    Result *result = &ledger->results[number - 1];
    return count_stored(ledger, result, open, error) &&
           (!ledger->is_playing || !needs_games(result, open) || find_gaps(ledger, open, error)) &&
           settle(ledger, result, open, error);
}

static Ledger *load(Store *store, const Run *run, bool is_playing, Error *error) {
    int count = is_playing ? plan_most_matches(run->plan) : run->plan->match_count + 1;
    g_autoptr(Ledger) ledger = g_new(Ledger, 1);
    *ledger = (Ledger){store, *run, g_try_new0(Result, count),
                       g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free_open_match),
                       .is_playing = is_playing};
    plan_ref(run->plan);
    if (run->plan->tuning.player || (plan_chooses(run->plan) && is_playing))
        ledger->scores = g_new0(GArray *, count);
    bool ok = (ledger->results || error_memory(error)) &&
              store_visit_matches(store, run->id, load_match, ledger, error);
    return ok ? g_steal_pointer(&ledger) : NULL;
}

Ledger *ledger_open(Store *store, const Run *run, Error *error) {
    return load(store, run, true, error);
}

void ledger_finish(Ledger *ledger) {
    for (int i = 0; i < ledger->run.plan->match_count; i++)
        if (!ledger->results[i].match.series) {
            Match match = plan_match(ledger->run.plan, i + 1);
            begin_result(ledger, &match);
        }
}

Ledger *ledger_read(Store *store, int64_t id, const Plugins *loaded, Error *error) {
    g_auto(Run) run = {0};
    g_autoptr(Ledger) ledger =
        store_begin_reading(store, error) && store_load_run(store, id, loaded, &run, error)
            ? load(store, &run, false, error)
            : NULL;
    if (!store_end(store, ledger != NULL, error) || !ledger)
        return NULL;
    ledger_finish(ledger);
    return g_steal_pointer(&ledger);
}
