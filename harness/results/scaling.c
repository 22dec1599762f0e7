#include "harness/results/scaling.h"

#include <math.h>

static const char budget_pattern[] =
    "(?<![a-z0-9])(depth|playouts|nodes|ms|clock|(?:move)?time|seconds)[= ]+['\"]?"
    "([0-9]+(?:\\.[0-9]+)?(?:e[-+]?[0-9]+)?)";

static void clear_step(void *step) {
    g_free(((Step *)step)->ladder);
}

static void add_steps(GArray *steps, const GRegex *pattern, const Standing *own, const char *text) {
    g_autoptr(GMatchInfo) found = NULL;
    for (g_regex_match(pattern, text, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL)) {
        int first, end;
        g_match_info_fetch_pos(found, 2, &first, &end);
        g_autofree char *name = g_match_info_fetch(found, 1), *unit = g_ascii_strdown(name, -1);
        Step step = {g_strdup_printf("%.*s\n%s", first, text, text + end),
                     .amount = strtod(text + first, NULL), own->arrival, own->swept};
        g_strlcpy(step.unit, unit, sizeof step.unit);
        g_array_append_val(steps, step);
    }
}

// A sweep's opponent may be the same as one of its players, and then gives way.
static int in_ladders(const void *left, const void *right) {
    const Step *a = left, *b = right;
    int order = strcmp(a->ladder, b->ladder);
    return order                    ? order
           : a->amount != b->amount ? (a->amount > b->amount) - (a->amount < b->amount)
                                    : b->is_swept - a->is_swept;
}

static void add_ladders(Ranking *ranking, GArray *found, GHashTable *placed) {
    g_array_sort(found, in_ladders);
    Step *steps = (Step *)found->data;
    for (guint first = 0, end; first < found->len; first = end) {
        for (end = first + 1;
             end < found->len && g_str_equal(steps[end].ladder, steps[first].ladder);)
            end++;
        double top = steps[end - 1].amount;
        for (guint i = first; i < end && top > steps[first].amount; i++) {
            g_hash_table_add(placed, &ranking->standings[steps[i].player]);
            if (i > first && steps[i].amount == steps[i - 1].amount)
                continue;
            int player = steps[i].player;
            int below = i > first ? scaling_step(ranking, ranking->steps->len - 1)->player : player;
            Lead gains[] = {{player, below},
                            {player, steps[i].amount == top ? steps[first].player : player}};
            g_array_append_vals(ranking->gains, gains, 2);
            Step own = steps[i];
            own.ladder = g_strdup(own.ladder);
            g_array_append_val(ranking->steps, own);
        }
    }
}

void scaling_find(Ranking *ranking) {
    g_autoptr(GRegex) pattern =
        g_regex_new(budget_pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    ranking->gains = g_array_new(false, false, sizeof(Lead));
    ranking->steps = g_array_new(false, false, sizeof(Step));
    g_array_set_clear_func(ranking->steps, clear_step);
    for (int by_label = 0; by_label < 2; by_label++) {
        g_autoptr(GArray) found = g_array_new(false, false, sizeof(Step));
        g_array_set_clear_func(found, clear_step);
        for (const Standing *own = ranking->standings; own < ranking->standings + ranking->count;
             own++)
            if (own->is_rated && !own->is_retired && !g_hash_table_contains(placed, own))
                add_steps(found, pattern, own, by_label ? own->label : own->spec);
        add_ladders(ranking, found, placed);
    }
}

Lead scaling_gain(const Ranking *ranking, guint index, bool is_mean) {
    Lead gain = g_array_index(ranking->gains, Lead, 2 * index + is_mean);
    const Step *step = scaling_step(ranking, index), *base = step;
    while (base->player != gain.other)
        base--;
    double span =
        step_counts_plies(step) ? step->amount - base->amount : log2(step->amount / base->amount);
    gain.elo = span > 0 && isfinite(span) ? gain.elo / span : NAN;
    gain.margin = isnan(gain.elo) ? NAN : gain.margin / span;
    return gain;
}
