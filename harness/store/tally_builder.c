#include "harness/store/tally_builder.h"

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

TallyBuilder tally_builder_begin(const MatchRows *rows, bool follows_sprt) {
    Sample empty = {.steps = 2 * seating_round_games(rows->match) + 1};
    return (TallyBuilder){
        .rows = *rows,
        .tally = {.rounds = empty, .sample = empty, .first_seat = empty, .others = {empty, empty}},
        .path_stride = 1,
        .follows_sprt = follows_sprt && rows->match->has_sprt,
        .may_repeat = true};
}

void tally_builder_destroy(TallyBuilder *builder) {
    free(builder->tally.path);
}

static bool is_new_round(TallyBuilder *builder, bool *is_new, Error *error) {
    *is_new = true;
    if (builder->round.randomised || !builder->may_repeat)
        return true;
    if (builder->seen_rounds.slots) {
        *is_new = key_set_add(&builder->seen_rounds, builder->round.fingerprint);
        return true;
    }
    Store *store = builder->rows.store;
    if (!sql_prepare_once(store, "INSERT OR IGNORE INTO seen VALUES (?)", &store->add_seen, error))
        return false;
    uint64_t key = hash_add(builder->round.fingerprint, (uint64_t)builder->rows.base);
    sqlite3_bind_int64(store->add_seen, 1, (int64_t)key);
    int status = sqlite3_step(store->add_seen);
    bool ok = status == SQLITE_DONE || sql_fail(store, status, error);
    sqlite3_reset(store->add_seen);
    *is_new = sqlite3_changes(store->db) > 0;
    return ok;
}

// Point i is sample (i + 1) * path_stride, or the latest sample on the way there.
static bool extend_path(TallyBuilder *builder, Error *error) {
    Tally *tally = &builder->tally;
    if (!tally->path)
        tally->path = allocate(SPRT_PATH_POINTS, sizeof *tally->path, error);
    if (!tally->path)
        return false;
    if (builder->samples > SPRT_PATH_POINTS * builder->path_stride) {
        for (int i = 0; i < SPRT_PATH_POINTS / 2; i++)
            tally->path[i] = tally->path[2 * i + 1];
        builder->path_stride *= 2;
    }
    uint64_t last = (builder->samples - 1) / builder->path_stride;
    tally->path[last].games = builder->unbroken;
    tally->path[last].llr = tally->llr;
    tally->path_count = (int)last + 1;
    return true;
}

static bool close_round(TallyBuilder *builder, Error *error) {
    const Match *match = builder->rows.match;
    const Round *round = &builder->round;
    Tally *tally = &builder->tally;
    bool is_new, testing = builder->follows_sprt && builder->unbroken == tally->games;
    tally->rounds.counts[round->half_points[0]]++;
    if (!is_new_round(builder, &is_new, error))
        return false;
    if (!is_new) {
        builder->repeats++;
        builder->stopped = testing && match->games == 0 &&
                           builder->repeats >= LEAST_REPEATS_TO_GIVE_UP + 10 * builder->samples;
        return true;
    }
    builder->repeats = 0;
    builder->samples++;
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
    builder->stopped = tally->sprt_verdict != VERDICT_NONE;
    return extend_path(builder, error);
}

static void note_first(uint64_t *first, const GameRecord *record) {
    if (!*first)
        *first = record->number;
}

static void count_seat(TallyBuilder *builder, const GameRecord *record, int seat) {
    Tally *tally = &builder->tally;
    int player = seating_player(builder->rows.match, record->number, seat);
    int winner = record->outcome.winner;
    int half_points = winner == NOBODY ? 1 : 2 * (winner == seat);
    tally->wins[player] += winner == seat;
    tally->seat_wins[seat] += winner == seat;
    builder->round.half_points[player] += half_points;
    builder->round.scores[player] += record->outcome.scores[seat];
    builder->round.points[player] += record->outcome.points[seat];
    if (seat == 0)
        builder->round.first_seat_half_points += half_points;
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

static bool count_game(TallyBuilder *builder, const GameRecord *record, Error *error) {
    const Match *match = builder->rows.match;
    Tally *tally = &builder->tally;
    Round *round = &builder->round;
    uint64_t index = seating_round(match, record->number);
    if (index != round->index)
        *round = (Round){.index = index};
    round->fingerprint = hash_add(round->fingerprint, record->fingerprint);
    round->randomised |= record->randomised;
    builder->unbroken += record->number == builder->unbroken + 1;
    tally->games++;
    if (builder->seen_games.slots)
        tally->distinct_games += key_set_add(&builder->seen_games, record->fingerprint);
    tally->draws += record->outcome.winner == NOBODY;
    tally->lengths[record->plies]++;
    tally->seconds += (double)record->nanoseconds * 1e-9;
    tally->signature =
        hash_add(tally->signature, record->fingerprint + (uint64_t)record->outcome.winner);
    for (int seat = 0; seat < match->game->players; seat++)
        count_seat(builder, record, seat);
    return ++round->games < seating_round_games(match) || close_round(builder, error);
}

static bool count_games(TallyBuilder *builder, bool past_gaps, Error *error) {
    Query query =
        games_begin(builder->rows.store, builder->rows.base, builder->unbroken + 1, MAX_GAMES);
    bool ok = true;
    for (GameRecord record; ok && !builder->stopped && games_next(&query, &record) &&
                            (past_gaps || record.number == builder->unbroken + 1);)
        ok = count_game(builder, &record, error);
    return query_end(&query, error) && ok;
}

bool tally_builder_follow(TallyBuilder *builder, Error *error) {
    int64_t base = builder->rows.base;
    return count_games(builder, false, error) &&
           (!builder->stopped ||
            sql_run(builder->rows.store, "DELETE FROM games WHERE id > ? AND id <= ?",
                    SQL_VALUES(SQL_INTEGER(base + (int64_t)builder->unbroken),
                               SQL_INTEGER(base + (int64_t)MAX_GAMES)),
                    error));
}

bool tally_builder_count_all(TallyBuilder *builder, Error *error) {
    return count_games(builder, true, error);
}
