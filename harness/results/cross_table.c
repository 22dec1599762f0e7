#include "harness/results/cross_table.h"

#include <math.h>

#include "harness/stats/significance.h"

enum { MOST_RANKS_SEARCHED = 100 };

// Two players of one match, the higher rank first.
typedef struct {
    uint16_t a, b;
    uint32_t entry : 26, side_a : 3, side_b : 3;
} Encounter;

static int by_encounter(const void *left, const void *right) {
    const Encounter *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

static int by_players(const void *left, const void *right) {
    const HeadToHead *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

const HeadToHead *cross_table_find(const Ranking *ranking, int a, int b) {
    HeadToHead wanted = {(uint16_t)MIN(a, b), (uint16_t)MAX(a, b)};
    if (ranking->head_to_head_count == 0)
        return NULL;
    return bsearch(&wanted, ranking->head_to_heads, (size_t)ranking->head_to_head_count,
                   sizeof wanted, by_players);
}

bool cross_table_beats(const Ranking *ranking, int a, int b) {
    const HeadToHead *met = cross_table_find(ranking, a, b);
    return met &&
           significance_is_behind(a < b ? met->lead : -met->lead, ranking->head_to_head_count + 1);
}

// Over what equals would score in the same seats, in standard errors. The variance is the one seen
// around that, so few rounds never show much.
static float lead_of(const Meeting *all, const Rating *seat, double overlap) {
    double even = ratings_expect(all, 0, seat->elo);
    double doubt = ratings_expect(all, 0, seat->elo + seat->margin / Z_95) - even;
    return (float)((meeting_won(all) - even) /
                   sqrt(overlap * meeting_squares(all, even) + doubt * doubt + 1e-9));
}

// Two players may meet in several matches, which share some of their luck.
static HeadToHead add_up(const Ranking *ranking, const Entry *entries, const Encounter *first,
                         int count) {
    HeadToHead met = {first->a, first->b};
    bool is_duel = ranking->game->players == 2;
    Sample pool = {0};
    Meeting all = {0};
    Overlap overlap = {0};
    double half_points = 0, decided = 0;
    for (const Encounter *own = first; own < first + count; own++) {
        const Tally *tally = &entries[own->entry].result->tally;
        Meeting meeting = tally_meeting(tally, own->side_a, own->side_b);
        meeting_add(&all, &meeting);
        met.games += tally->games;
        decided += (double)(tally->games - tally->disputed);
        half_points += (double)tally->by_player[own->side_a].parts;
        if (count > 1)
            overlap_add(&overlap, &tally->stripes, meeting.columns[0], meeting.weight > 0);
        if (is_duel && meeting.weight > 0) {
            Sample sample = tally_sample(tally, own->side_a);
            sample_pool(&pool, &sample);
        }
    }
    double factor = count > 1 ? overlap_factor(&overlap) : 1;
    met.lead = lead_of(&all, &ranking->first_seat, factor);
    if (count > 1)
        sample_discount(&pool, factor);
    all.spread *= (float)factor;
    met.score = is_duel ? estimate_around(decided > 0 ? half_points / (2 * decided) : NAN,
                                          sample_score(&pool).interval)
                        : meeting_score(&all);
    return met;
}

// The shortest that starts with this player, if there is one.
static void find_cycle(Ranking *ranking, int start) {
    g_autofree int *queue = g_new(int, ranking->count), *before = g_new0(int, ranking->count);
    int end = 0, last = start;
    for (int next = 0; !cross_table_beats(ranking, last, start); last = queue[next++]) {
        for (int other = 0; other < ranking->count; other++)
            if (!before[other] && cross_table_beats(ranking, last, other)) {
                before[other] = last + 1;
                queue[end++] = other;
            }
        if (next == end)
            return;
    }
    GArray *cycle = g_array_new(false, false, sizeof last);
    g_ptr_array_add(ranking->cycles, cycle);
    bool has_leader = false;
    for (int own = last; own >= 0; own = before[own] - 1)
        has_leader |= own == standings_leader(ranking);
    for (; last >= 0; last = before[last] - 1) {
        ranking->standings[last].may_be_best |= has_leader && ranking->standings[last].contends;
        g_array_prepend_val(cycle, last);
        if (!ranking->standings[last].cycle)
            ranking->standings[last].cycle = (int)ranking->cycles->len;
    }
}

// The highest player of a cycle is beaten by a lower one. Once there is one, others may join it.
static void find_cycles(Ranking *ranking) {
    Standing *standings = ranking->standings;
    const HeadToHead *met = ranking->head_to_heads;
    for (int i = 0, tried = NOBODY; i < ranking->head_to_head_count; i++)
        if (met[i].lead < 0 && met[i].a != tried && !standings[met[i].a].cycle &&
            cross_table_beats(ranking, met[i].b, met[i].a))
            find_cycle(ranking, tried = met[i].a);
    for (int i = 0; ranking->cycles->len && i < MIN(ranking->count, MOST_RANKS_SEARCHED); i++)
        if (!standings[i].cycle)
            find_cycle(ranking, i);
    int leader = standings_leader(ranking);
    for (int i = 0; leader != NOBODY && i < ranking->count; i++)
        standings[i].may_be_best |= standings[i].contends && cross_table_beats(ranking, i, leader);
}

void cross_table_fill(Ranking *ranking, const Entry *entries, int count) {
    int seats = ranking->game->players, total = 0;
    g_autofree uint16_t *ranks = g_new(uint16_t, ranking->count + ranking->retired);
    g_autofree Encounter *all = g_new(Encounter, (size_t)count * (size_t)(seats * (seats - 1) / 2));
    for (int rank = 0; rank < ranking->count + ranking->retired; rank++)
        ranks[ranking->standings[rank].arrival] = (uint16_t)rank;
    for (int i = 0; i < count; i++)
        for (int a = 0; a < seats; a++)
            for (int b = 0; b < seats; b++) {
                Encounter own = {ranks[entries[i].players[a]], ranks[entries[i].players[b]], i, a,
                                 b};
                if (own.a < own.b && own.b < ranking->count)
                    all[total++] = own;
            }
    qsort(all, (size_t)total, sizeof *all, by_encounter);
    ranking->head_to_heads = g_new0(HeadToHead, total);
    for (int first = 0, end = 0; first < total; first = end) {
        while (end < total && by_encounter(&all[first], &all[end]) == 0)
            end++;
        HeadToHead met = add_up(ranking, entries, &all[first], end - first);
        if (!isnan(met.score.value))
            ranking->head_to_heads[ranking->head_to_head_count++] = met;
    }
    ranking->cycles = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    find_cycles(ranking);
}
