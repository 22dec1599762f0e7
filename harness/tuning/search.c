// The search's rounds are dealt to its matches in turn.
#include "harness/tuning/search.h"

TuningSearch *tuning_search_new(const Plan *plan) {
    TuningSearch *search = g_new(TuningSearch, 1);
    *search = (TuningSearch){plan, plan_range(plan, 0), (int)plan->ranges->len,
                             plan_check_matches(plan), (uint64_t)plan_series(plan, 0)->round_games};
    TunerSetup setup = {search->ranges, search->count,          0,
                        plan->seed,     plan->tuning.self_play, search->matches};
    for (int i = 0; i < search->matches; i++)
        setup.rounds += plan_series(plan, search->matches + i)->games / search->round_games;
    search->tuner = tuner_create(&setup);
    return search;
}

void tuning_search_free(TuningSearch *search) {
    if (!search)
        return;
    tuner_destroy(search->tuner);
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
    return start < search->tuner->setup.rounds;
}

int tuning_search_step(const TuningSearch *search, int step,
                       double numbers[MAX_TUNED * STORED_NUMBERS]) {
    for (int i = 0; i < search->count; i++, numbers += STORED_NUMBERS)
        memcpy(numbers, &search->tuner->climbs[i].windows[step], STORED_NUMBERS * sizeof *numbers);
    return search->count * STORED_NUMBERS;
}

void tuning_search_restore(TuningSearch *search, const GArray *decisions) {
    Tuner *tuner = search->tuner;
    int steps =
        MIN((int)decisions->len / STORED_NUMBERS / search->count, MOST_BATCHES + WINDOW_DELAY);
    const double *numbers = (const double *)decisions->data;
    for (int step = 0; step < steps; step++)
        for (int i = 0; i < search->count; i++, numbers += STORED_NUMBERS)
            memcpy(&tuner->climbs[i].windows[step], numbers, STORED_NUMBERS * sizeof *numbers);
    tuner->evidence.batches = MAX(steps - WINDOW_DELAY, 0);
}

uint64_t tuning_search_decided(const TuningSearch *search, int match) {
    if (match <= search->matches)
        return tuner_is_over(search->tuner) ? MAX_GAMES : 0;
    uint64_t rounds = (uint64_t)tuner_latest(search->tuner, 0)->end,
             matches = (uint64_t)search->matches;
    return (rounds + 2 * matches - (uint64_t)match) / matches * search->round_games;
}

bool tuning_search_values(const TuningSearch *search, int match, uint64_t number, int player,
                          double values[MAX_TUNED]) {
    if (player > 0 && !search->plan->tuning.self_play)
        return false;
    if (match <= search->matches) {
        for (int i = 0; i < search->count; i++)
            values[i] = player ? search->ranges[i].start : tuner_latest(search->tuner, i)->best;
        return true;
    }
    double candidates[2][MAX_TUNED];
    uint64_t round = (number - 1) / search->round_games * (uint64_t)search->matches +
                     (uint64_t)(match - 1 - search->matches);
    tuner_candidates(search->tuner, round, candidates[0], candidates[1]);
    for (int i = 0; i < search->count; i++)
        values[i] = range_round(&search->ranges[i], candidates[player > 0][i],
                                search->tuner->climbs[i].windows->grain);
    return true;
}
