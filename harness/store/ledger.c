#include "harness/store/ledger.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"
#include "harness/store/sql.h"

// An SPRT with no game limit gives up after this many repeats in a row, and ten for each sample.
enum { LEAST_REPEATS_TO_GIVE_UP = 100 };

bool store_forget_rounds(Store *store, Error *error) {
    return sql_run(store, "CREATE TEMP TABLE IF NOT EXISTS seen (id INTEGER PRIMARY KEY)", NULL,
                   error) &&
           sql_run(store, "PRAGMA temp.cache_size = -20000", NULL, error) &&
           sql_run(store, "DELETE FROM seen", NULL, error);
}

Ledger ledger_begin(const Shelf *shelf, bool follows_sprt) {
    Sample empty = {.steps = 2 * seating_round_games(shelf->match) + 1};
    return (Ledger){
        .shelf = *shelf,
        .tally = {.rounds = empty, .sample = empty, .first_seat = empty, .others = {empty, empty}},
        .path_stride = 1,
        .follows_sprt = follows_sprt && shelf->match->has_sprt,
        .may_repeat = true};
}

void ledger_destroy(Ledger *ledger) {
    free(ledger->tally.path);
}

static bool is_new_round(Ledger *ledger, bool *is_new, Error *error) {
    *is_new = true;
    if (ledger->round.randomised || !ledger->may_repeat)
        return true;
    if (ledger->seen_rounds.slots) {
        *is_new = key_set_add(&ledger->seen_rounds, ledger->round.fingerprint);
        return true;
    }
    Store *store = ledger->shelf.store;
    if (!sql_prepare_once(store, "INSERT OR IGNORE INTO seen VALUES (?)", &store->add_seen, error))
        return false;
    uint64_t key = hash_add(ledger->round.fingerprint, (uint64_t)ledger->shelf.base);
    sqlite3_bind_int64(store->add_seen, 1, (int64_t)key);
    int status = sqlite3_step(store->add_seen);
    bool ok = status == SQLITE_DONE || sql_fail(store, status, error);
    sqlite3_reset(store->add_seen);
    *is_new = sqlite3_changes(store->db) > 0;
    return ok;
}

// Point i is sample (i + 1) * path_stride, or the latest sample on the way there.
static bool extend_path(Ledger *ledger, Error *error) {
    Tally *tally = &ledger->tally;
    if (!tally->path)
        tally->path = allocate(SPRT_PATH_POINTS, sizeof *tally->path, error);
    if (!tally->path)
        return false;
    if (ledger->samples > SPRT_PATH_POINTS * ledger->path_stride) {
        for (int i = 0; i < SPRT_PATH_POINTS / 2; i++)
            tally->path[i] = tally->path[2 * i + 1];
        ledger->path_stride *= 2;
    }
    uint64_t last = (ledger->samples - 1) / ledger->path_stride;
    tally->path[last].games = ledger->unbroken;
    tally->path[last].llr = tally->llr;
    tally->path_count = (int)last + 1;
    return true;
}

static bool close_round(Ledger *ledger, Error *error) {
    const Match *match = ledger->shelf.match;
    const Round *round = &ledger->round;
    Tally *tally = &ledger->tally;
    bool is_new, testing = ledger->follows_sprt && ledger->unbroken == tally->games;
    tally->rounds.counts[round->half_points[0]]++;
    if (!is_new_round(ledger, &is_new, error))
        return false;
    if (!is_new) {
        ledger->repeats++;
        ledger->stopped = testing && match->games == 0 &&
                          ledger->repeats >= LEAST_REPEATS_TO_GIVE_UP + 10 * ledger->samples;
        return true;
    }
    ledger->repeats = 0;
    ledger->samples++;
    tally->sample.counts[round->half_points[0]]++;
    tally->first_seat.counts[round->first_seat_half_points]++;
    Stripe *stripe = &tally->stripes[round->index % STRIPES];
    stripe->rounds++;
    for (int player = 0; player < match->game->players; player++) {
        stripe->half_points[player] += (uint32_t)round->half_points[player];
        if (player > 0)
            tally->others[player - 1].counts[round->half_points[player]]++;
        if (match->game->has_scores)
            moments_add(&tally->scores[player], (double)round->scores[player] / round->games);
        if (match->game->has_points)
            moments_add(&tally->points[player], (double)round->points[player] / round->games);
    }
    if (!testing)
        return true;
    tally->llr = sprt_llr(&match->sprt, &tally->sample);
    tally->sprt_verdict = sprt_decide(&match->sprt, tally->llr);
    ledger->stopped = tally->sprt_verdict != VERDICT_NONE;
    return extend_path(ledger, error);
}

static void note_first(uint64_t *first, const GameRecord *record) {
    if (!*first)
        *first = record->number;
}

static void count_seat(Ledger *ledger, const GameRecord *record, int seat) {
    Tally *tally = &ledger->tally;
    int player = seating_player(ledger->shelf.match, record->number, seat);
    int winner = record->outcome.winner;
    int half_points = winner == NOBODY ? 1 : 2 * (winner == seat);
    tally->wins[player] += winner == seat;
    tally->seat_wins[seat] += winner == seat;
    ledger->round.half_points[player] += half_points;
    ledger->round.scores[player] += record->outcome.scores[seat];
    ledger->round.points[player] += record->outcome.points[seat];
    if (seat == 0)
        ledger->round.first_seat_half_points += half_points;
    uint64_t *const firsts[] = {&tally->first_loss, &tally->first_draw, &tally->first_win};
    if (player == 0)
        note_first(firsts[half_points], record);
    if (record->think[seat])
        moments_add(&tally->think[player], (double)record->think[seat] * 1e-9);
    if (record->forfeiter == seat) {
        tally->forfeits[player][record->termination]++;
        note_first(&tally->first_forfeit, record);
    }
}

static bool count_game(Ledger *ledger, const GameRecord *record, Error *error) {
    const Match *match = ledger->shelf.match;
    Tally *tally = &ledger->tally;
    Round *round = &ledger->round;
    uint64_t index = seating_round(match, record->number);
    if (index != round->index)
        *round = (Round){.index = index};
    round->fingerprint = hash_add(round->fingerprint, record->fingerprint);
    round->randomised |= record->randomised;
    ledger->unbroken += record->number == ledger->unbroken + 1;
    tally->games++;
    if (ledger->seen_games.slots)
        tally->distinct_games += key_set_add(&ledger->seen_games, record->fingerprint);
    tally->draws += record->outcome.winner == NOBODY;
    tally->lengths[record->plies]++;
    tally->seconds += (double)record->nanoseconds * 1e-9;
    tally->signature =
        hash_add(tally->signature, record->fingerprint + (uint64_t)record->outcome.winner);
    for (int seat = 0; seat < match->game->players; seat++)
        count_seat(ledger, record, seat);
    return ++round->games < seating_round_games(match) || close_round(ledger, error);
}

static bool count_games(Ledger *ledger, bool past_gaps, Error *error) {
    Query query =
        games_begin(ledger->shelf.store, ledger->shelf.base, ledger->unbroken + 1, MAX_GAMES);
    bool ok = true;
    for (GameRecord record; ok && !ledger->stopped && games_next(&query, &record) &&
                            (past_gaps || record.number == ledger->unbroken + 1);)
        ok = count_game(ledger, &record, error);
    return query_end(&query, error) && ok;
}

bool ledger_follow(Ledger *ledger, Error *error) {
    int64_t base = ledger->shelf.base;
    return count_games(ledger, false, error) &&
           (!ledger->stopped ||
            sql_run(ledger->shelf.store, "DELETE FROM games WHERE id > ? AND id <= ?",
                    SQL_VALUES(SQL_INTEGER(base + (int64_t)ledger->unbroken),
                               SQL_INTEGER(base + (int64_t)MAX_GAMES)),
                    error));
}

bool ledger_count_all(Ledger *ledger, Error *error) {
    return count_games(ledger, true, error);
}
