#include <stdlib.h>

#include "harness/report/league.h"

static int by_players(const void *left, const void *right) {
    const Crossing *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

static Crossing crossing_between(int a, int b) {
    return (Crossing){a < b ? a : b, a < b ? b : a};
}

const Crossing *league_crossing(const League *league, int a, int b) {
    Crossing wanted = crossing_between(a, b);
    return bsearch(&wanted, league->crossings, (size_t)league->crossing_count, sizeof wanted,
                   by_players);
}

static int by_crossing(const void *left, const void *right) {
    const int *a = ((const Entry *)left)->players, *b = ((const Entry *)right)->players;
    Crossing first = crossing_between(a[0], a[1]), second = crossing_between(b[0], b[1]);
    return by_players(&first, &second);
}

// Two players may meet in several matches, which share some of their luck.
static Crossing add_up(const Entry *entries, int count) {
    Crossing crossing = crossing_between(entries->players[0], entries->players[1]);
    Sample pool = {0};
    Overlap overlap = {0};
    double half_points = 0, decided = 0;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Tally *tally = entry->result->tally;
        int side = entry->players[1] == crossing.a;
        Sample sample = tally_sample(tally, side);
        sample_pool(&pool, &sample);
        overlap_add(&overlap, &tally->stripes, side, 1);
        crossing.games += tally->games;
        decided += (double)(tally->games - tally->disputed);
        half_points += (double)tally->parts[side];
    }
    if (count > 1)
        sample_discount(&pool, overlap_factor(&overlap));
    crossing.score = estimate_around(decided > 0 ? half_points / (2 * decided) : NAN,
                                     sample_score(&pool).interval);
    return crossing;
}

bool league_cross(League *league, Entry *entries, int count, Error *error) {
    int *ranks = allocate((size_t)league->count, sizeof *ranks, error);
    if (!ranks)
        return false;
    for (int rank = 0; rank < league->count; rank++)
        ranks[league->standings[rank].arrival] = rank;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            entries[i].players[side] = ranks[entries[i].players[side]];
    free(ranks);
    qsort(entries, (size_t)count, sizeof *entries, by_crossing);
    if (!(league->crossings = allocate((size_t)count, sizeof(Crossing), error)))
        return false;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && by_crossing(&entries[first], &entries[end]) == 0)
            end++;
        Crossing crossing = add_up(&entries[first], end - first);
        if (!isnan(crossing.score.value))
            league->crossings[league->crossing_count++] = crossing;
    }
    return true;
}
