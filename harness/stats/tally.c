#include "harness/stats/tally.h"

#include <math.h>
#include <stdlib.h>

void split_point(int players, const Outcome *outcome, int forfeiter, int parts[MAX_PLAYERS]) {
    int leaders = 0;
    for (int seat = 0; seat < players; seat++) {
        bool leads = outcome->winner == NOBODY ? seat != forfeiter : seat == outcome->winner;
        for (int other = 0; outcome->winner == NOBODY && players > 2 && other < 3; other++)
            leads &= other == forfeiter || outcome->scores[other] <= outcome->scores[seat];
        parts[seat] = leads;
        leaders += leads;
    }
    for (int seat = 0; leaders && seat < players; seat++)
        parts[seat] *= parts_of_a_point(players) / leaders;
}

static void note_first(uint64_t *first, const CountedGame *game) {
    if (!*first)
        *first = game->number;
}

static void count_result(Tally *tally, Round *round, const CountedGame *game) {
    int parts[MAX_PLAYERS] = {0}, winner = game->outcome->winner;
    split_point(tally->players, game->outcome, game->forfeiter, parts);
    for (int seat = 0; seat < tally->players; seat++) {
        int player = game->players[seat];
        tally->wins[player] += winner == seat;
        tally->losses[player] += parts[seat] == 0;
        tally->seat_wins[seat] += winner == seat;
        tally->parts[player] += (uint64_t)parts[seat];
        round->parts[player] += parts[seat];
        round->scores[player] += game->outcome->scores[seat];
        round->points[player] += game->outcome->points[seat];
        if (game->forfeiter == seat)
            tally->forfeits[player][game->termination]++;
        if (player != 0)
            continue;
        note_first(winner == seat ? &tally->first_win
                   : parts[seat]  ? &tally->first_draw
                                  : &tally->first_loss,
                   game);
    }
    tally->draws += winner == NOBODY;
    tally->first_seat_parts += (uint64_t)parts[0];
    round->first_seat_parts += parts[0];
    round->games++;
}

bool tally_add_length(Tally *tally, Length length, Error *error) {
    int count = tally->length_count, at = 0, plies = length.plies;
    for (int end = count; at < end;) {
        int middle = (at + end) / 2;
        if (tally->lengths[middle].plies < plies)
            at = middle + 1;
        else
            end = middle;
    }
    if (at == count || tally->lengths[at].plies != plies) {
        Length *lengths = reallocarray(tally->lengths, (size_t)count + 1, sizeof *lengths);
        if (!lengths)
            return error_memory(error);
        memmove(&lengths[at + 1], &lengths[at], (size_t)(count - at) * sizeof *lengths);
        lengths[at] = (Length){plies};
        tally->lengths = lengths;
        tally->length_count++;
    }
    tally->lengths[at].games += length.games;
    return true;
}

bool tally_add_game(Tally *tally, Round *round, const CountedGame *game, Error *error) {
    uint64_t index = (game->number - 1) / (uint64_t)tally->round_games;
    if (index != round->index)
        *round = (Round){.index = index};
    round->fingerprint = hash_add(round->fingerprint, game->fingerprint);
    tally->games++;
    tally->seconds += (double)game->nanoseconds * 1e-9;
    tally->signature =
        hash_add(tally->signature, game->fingerprint + (uint64_t)game->outcome->winner);
    for (int seat = 0; seat < tally->players; seat++)
        if (game->think[seat])
            moments_add(&tally->think[game->players[seat]], (double)game->think[seat] * 1e-9);
    if (game->termination != TERMINATION_NORMAL)
        note_first(&tally->first_forfeit, game);
    if (game->termination != TERMINATION_NORMAL && game->forfeiter == NOBODY)
        tally->disputed++;
    else
        count_result(tally, round, game);
    return tally_add_length(tally, (Length){game->plies, 1}, error);
}

static int score_steps(const Tally *tally) {
    return parts_of_a_point(tally->players) * tally->round_games + 1;
}

// A row for each player, and then one for the first seat.
static uint64_t *round_counts(const Tally *tally, int player) {
    int row = player == FIRST_SEAT ? tally->players : player;
    return &tally->round_counts[(size_t)row * (size_t)score_steps(tally)];
}

bool tally_add_round(Tally *tally, const Round *round, bool is_repeat, Error *error) {
    size_t size = (size_t)(tally->players + 1) * (size_t)score_steps(tally);
    if (!tally->round_counts && !(tally->round_counts = allocate(size, sizeof(uint64_t), error)))
        return false;
    tally->rounds++;
    tally->repeats += is_repeat;
    tally->repeats_in_a_row = is_repeat ? tally->repeats_in_a_row + 1 : 0;
    round_counts(tally, FIRST_SEAT)[round->first_seat_parts]++;
    for (int player = 0; player < tally->players; player++) {
        round_counts(tally, player)[round->parts[player]]++;
        moments_add(&tally->scores[player], round->scores[player] / round->games);
        moments_add(&tally->points[player], round->points[player] / round->games);
    }
    return stripes_add(&tally->stripes, round->index, round->parts, error);
}

void tally_destroy(Tally *tally) {
    free(tally->lengths);
    free(tally->round_counts);
    free(tally->stripes.items);
    free(tally->path);
}

double tally_weight(const Tally *tally) {
    return tally->repeats ? (double)(tally->rounds - tally->repeats) / (double)tally->rounds : 1;
}

Sample tally_sample(const Tally *tally, int player) {
    Sample sample = {.steps = score_steps(tally)};
    if (tally->rounds)
        memcpy(sample.counts, round_counts(tally, player), (size_t)sample.steps * sizeof(uint64_t));
    if (tally->repeats)
        sample_discount(&sample, 1 / tally_weight(tally));
    return sample;
}

Estimate tally_score(const Tally *tally, int player) {
    Sample sample = tally_sample(tally, player);
    uint64_t all = (tally->games - tally->disputed) * (uint64_t)parts_of_a_point(tally->players);
    uint64_t own = player == FIRST_SEAT ? tally->first_seat_parts : tally->parts[player];
    return estimate_around(all ? (double)own / (double)all : NAN, sample_score(&sample).interval);
}

uint64_t tally_independent(const Tally *tally, uint64_t count) {
    return (uint64_t)llround((double)count * tally_weight(tally));
}

Estimate tally_share(const Tally *tally, uint64_t games) {
    Sample sample = {3, {tally->games - tally->disputed - games, 0, games}};
    sample_discount(&sample, 1 / tally_weight(tally));
    return sample_score(&sample);
}

Estimate tally_mean(const Tally *tally, const Moments *moments) {
    uint64_t count = tally_independent(tally, moments->count);
    double scale = count == moments->count ? 1 : (double)count / (double)moments->count;
    return moments_mean(&(Moments){moments->sum * scale, moments->squares * scale, count});
}

Estimate tally_plies(const Tally *tally) {
    Moments plies = {.count = tally->games};
    for (int i = 0; i < tally->length_count; i++) {
        const Length *length = &tally->lengths[i];
        plies.sum += (double)length->games * length->plies;
        plies.squares += (double)length->games * length->plies * length->plies;
    }
    return estimate_not_negative(tally_mean(tally, &plies));
}

uint64_t tally_forfeits(const Tally *tally) {
    uint64_t count = tally->disputed;
    for (int player = 0; tally->first_forfeit && player < tally->players; player++)
        for (int kind = 0; kind < TERMINATION_KINDS; kind++)
            count += tally->forfeits[player][kind];
    return count;
}
