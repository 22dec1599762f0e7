#include <stdlib.h>

#include "harness/report/ranking.h"

static int by_players(const void *left, const void *right) {
    const HeadToHead *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

static HeadToHead between(int a, int b) {
    return (HeadToHead){a < b ? a : b, a < b ? b : a};
}

const HeadToHead *ranking_head_to_head(const Ranking *ranking, int a, int b) {
    HeadToHead wanted = between(a, b);
    return bsearch(&wanted, ranking->head_to_heads, (size_t)ranking->head_to_head_count,
                   sizeof wanted, by_players);
}

static int by_opponents(const void *left, const void *right) {
    const int *a = ((const Entry *)left)->players, *b = ((const Entry *)right)->players;
    HeadToHead first = between(a[0], a[1]), second = between(b[0], b[1]);
    return by_players(&first, &second);
}

// Two players may meet in several matches, which share some of their luck.
static HeadToHead add_up(const Entry *entries, int count) {
    HeadToHead met = between(entries->players[0], entries->players[1]);
    Sample pool = {0};
    Overlap overlap = {0};
    double half_points = 0, decided = 0;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Tally *tally = entry->result->tally;
        int side = entry->players[1] == met.a;
        Sample sample = tally_sample(tally, side);
        sample_pool(&pool, &sample);
        overlap_add(&overlap, &tally->stripes, side, 1);
        met.games += tally->games;
        decided += (double)(tally->games - tally->disputed);
        half_points += (double)tally->parts[side];
    }
    if (count > 1)
        sample_discount(&pool, overlap_factor(&overlap));
    met.score = estimate_around(decided > 0 ? half_points / (2 * decided) : NAN,
                                sample_score(&pool).interval);
    return met;
}

bool ranking_fill_cross_table(Ranking *ranking, Entry *entries, int count, Error *error) {
    int *ranks = allocate((size_t)ranking->count, sizeof *ranks, error);
    if (!ranks)
        return false;
    for (int rank = 0; rank < ranking->count; rank++)
        ranks[ranking->standings[rank].arrival] = rank;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            entries[i].players[side] = ranks[entries[i].players[side]];
    free(ranks);
    qsort(entries, (size_t)count, sizeof *entries, by_opponents);
    if (!(ranking->head_to_heads = allocate((size_t)count, sizeof(HeadToHead), error)))
        return false;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && by_opponents(&entries[first], &entries[end]) == 0)
            end++;
        HeadToHead met = add_up(&entries[first], end - first);
        if (!isnan(met.score.value))
            ranking->head_to_heads[ranking->head_to_head_count++] = met;
    }
    return true;
}
