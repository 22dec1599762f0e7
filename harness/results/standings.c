#include "harness/results/standings.h"

#include <math.h>

static int descending(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b - 1e-6) - (a > b + 1e-6);
}

static int by_strength(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    if (a->is_retired != b->is_retired)
        return a->is_retired - b->is_retired;
    int order = b->is_rated - a->is_rated;
    order = order ? order : descending(a->rating.elo, b->rating.elo);
    if (a->is_rated && b->is_rated && a->rating.pool != b->rating.pool)
        order = a->rating.pool - b->rating.pool;
    order = order ? order : descending(a->score.value, b->score.value);
    return order ? order : strverscmp(a->label, b->label);
}

static void sort_standings(Ranking *ranking) {
    Standing *standings = ranking->standings;
    qsort(standings, (size_t)ranking->count, sizeof *standings, by_strength);
    for (; ranking->count && standings[ranking->count - 1].is_retired; ranking->count--)
        ranking->retired++;
    // Players without a game leave gaps in the pools' numbers.
    for (int i = 0, last = NOBODY; i < ranking->count && standings[i].is_rated; i++) {
        ranking->pool_count += standings[i].rating.pool != last;
        last = standings[i].rating.pool;
        standings[i].rating.pool = ranking->pool_count - 1;
    }
}

// A sweep asks which of its own players is best, however strong their opponent is. A race asks it
// of the whole field.
void standings_choose_contenders(Ranking *ranking) {
    int swept = 0;
    for (int i = 0; i < ranking->count; i++)
        swept += ranking->standings[i].swept && !ranking->standings[i].raced;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        own->contends = own->is_rated && !own->is_retired && (own->swept || swept < 2);
        ranking->contenders += own->contends;
    }
}

// Nobody leads players whom no chain of games links.
static void dismiss_strangers(Ranking *ranking) {
    const Standing *last = NULL;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        if (own->contends && last && last->rating.pool != own->rating.pool)
            ranking->contenders = 0;
        last = own->contends ? own : last;
    }
    for (int i = 0; ranking->contenders == 0 && i < ranking->count; i++)
        ranking->standings[i].contends = false;
}

void standings_order(Ranking *ranking) {
    sort_standings(ranking);
    dismiss_strangers(ranking);
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++)
        own->may_be_best = own->contends && !own->rating.is_behind;
}
