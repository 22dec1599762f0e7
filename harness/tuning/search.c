// The search's rounds are dealt to its matches in turn.
#include "harness/tuning/search.h"

static void take_step(TuningSearch *search) {
    double best[MAX_TUNED], *step = tuning_search_step(search, search->steps);
    tuner_best(search->tuner, best);
    for (int i = 0; i < search->count; i++, step += DECISION_NUMBERS) {
        const TunedRange *range = &search->ranges[i];
        const Window *window = tuner_window(search->tuner, search->steps + WINDOW_DELAY - 1, i);
        step[DECIDED_CENTRE] = window->centre;
        step[DECIDED_REACH] = window->reach;
        step[DECIDED_BEST] = best[i] == range->start ? best[i] : range_round(range, best[i]);
        step[DECIDED_MATTERS] = tuner_matters(search->tuner, i);
    }
    search->steps++;
}

TuningSearch *tuning_search_new(const Plan *plan) {
    TuningSearch *search = g_new(TuningSearch, 1);
    *search = (TuningSearch){plan, plan_range(plan, 0), (int)plan->ranges->len,
                             plan_check_matches(plan), (uint64_t)plan_series(plan, 0)->round_games};
    TunerSetup setup = {search->ranges, search->count,          0,
                        plan->seed,     plan->tuning.self_play, search->matches};
    for (int i = 0; i < search->matches; i++)
        setup.rounds += plan_series(plan, search->matches + i)->games / search->round_games;
    search->tuner = tuner_create(&setup);
    search->decisions =
        g_new(double, (size_t)(MOST_BATCHES + 1) * DECISION_NUMBERS * plan->ranges->len);
    take_step(search);
    return search;
}

void tuning_search_free(TuningSearch *search) {
    if (!search)
        return;
    tuner_destroy(search->tuner);
    g_free(search->decisions);
    g_free(search);
}

// From the last round back, which is the likeliest to be missing.
bool tuning_search_scores(const TuningSearch *search, int batch, RoundScorer *score,
                          const void *context, GArray *scores) {
    uint64_t start = tuner_batch_start(search->tuner, batch), matches = (uint64_t)search->matches;
    uint64_t round = tuner_batch_start(search->tuner, batch + 1);
    g_array_set_size(scores, (guint)(round - start));
    while (round-- > start)
        if (!score(context, (int)(matches + round % matches) + 1, round / matches,
                   &g_array_index(scores, double, round - start)))
            return false;
    return true;
}

void tuning_search_learn(TuningSearch *search, RoundScorer *score, const void *context) {
    g_autoptr(GArray) scores = g_array_new(false, false, sizeof(double));
    while (!tuning_search_is_over(search) &&
           tuning_search_scores(search, search->steps - 1, score, context, scores)) {
        tuner_learn(search->tuner, &g_array_index(scores, double, 0));
        take_step(search);
    }
}

void tuning_search_restore(TuningSearch *search, const GArray *decisions) {
    int size = search->count * DECISION_NUMBERS;
    int steps = MIN((int)decisions->len / size, tuner_batches(search->tuner) + 1);
    for (int step = 0; step < steps; search->steps = ++step) {
        memcpy(tuning_search_step(search, step), &g_array_index(decisions, double, step *size),
               (size_t)size * sizeof(double));
        for (int i = 0; i < search->count; i++)
            for (int batch = step ? step + WINDOW_DELAY - 1 : 0; batch < step + WINDOW_DELAY;
                 batch++)
                *tuner_window(search->tuner, batch, i) =
                    (Window){tuning_search_decision(search, step, i, DECIDED_CENTRE),
                             tuning_search_decision(search, step, i, DECIDED_REACH)};
    }
}

uint64_t tuning_search_decided(const TuningSearch *search, int match) {
    if (match <= search->matches)
        return tuning_search_is_over(search) ? MAX_GAMES : 0;
    int batches = MIN(search->steps - 1 + WINDOW_DELAY, tuner_batches(search->tuner));
    uint64_t rounds = tuner_batch_start(search->tuner, batches),
             matches = (uint64_t)search->matches;
    return (rounds + 2 * matches - (uint64_t)match) / matches * search->round_games;
}

bool tuning_search_values(const TuningSearch *search, int match, uint64_t number, int player,
                          double values[MAX_TUNED]) {
    if (player > 0 && !search->plan->tuning.self_play)
        return false;
    if (match <= search->matches) {
        for (int i = 0; i < search->count; i++)
            values[i] = player ? search->ranges[i].start
                               : tuning_search_decision(search, tuner_batches(search->tuner), i,
                                                        DECIDED_BEST);
        return true;
    }
    double candidates[2][MAX_TUNED];
    uint64_t round = (number - 1) / search->round_games * (uint64_t)search->matches +
                     (uint64_t)(match - 1 - search->matches);
    tuner_candidates(search->tuner, round, candidates[0], candidates[1]);
    for (int i = 0; i < search->count; i++)
        values[i] = range_round(&search->ranges[i], candidates[player > 0][i]);
    return true;
}
