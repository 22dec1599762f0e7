#include "harness/schedule/tuning.h"

#include "harness/results/findings.h"

typedef struct {
    Steering base;
    TuningSearch *search;
    int stored_steps;
} TuningSteering;

static bool decide(Steering *steering, Ledger *ledger, Scheduler *scheduler, Error *error) {
    TuningSteering *self = (TuningSteering *)steering;
    TuningSearch *search = self->search;
    const Evidence *learnt = &search->tuner->evidence;
    g_autoptr(GArray) scores = g_array_new(false, false, sizeof(double));
    while (tuning_search_scores(search, learnt->batches, findings_round_score, ledger, scores))
        tuner_learn(search->tuner, (double *)scores->data);
    for (; self->stored_steps < learnt->batches + WINDOW_DELAY; self->stored_steps++) {
        double numbers[MAX_TUNED * STORED_NUMBERS];
        if (!store_add_decision(ledger->store, ledger->run.id, self->stored_steps, numbers,
                                tuning_search_step(search, self->stored_steps, numbers), error))
            return false;
    }
    for (int match = 1; match <= search->plan->match_count; match++)
        scheduler_allow(scheduler, match, tuning_search_decided(search, match));
    return true;
}

static char *player_spec(const Steering *steering, const Match *match, uint64_t number,
                         int player) {
    const TuningSearch *search = ((const TuningSteering *)steering)->search;
    double values[MAX_TUNED];
    return tuning_search_values(search, match->number, number, player, values)
               ? ranges_fill(search->plan->tuning.player, search->ranges, search->count, values)
               : g_strdup(match_player(match, player)->spec);
}

static void describe(const Steering *steering, GString *text) {
    const TuningSearch *search = ((const TuningSteering *)steering)->search;
    g_string_append(text, tuner_is_over(search->tuner) ? "checking" : "best");
    for (int i = 0; i < search->count; i++)
        g_string_append_printf(
            text, " %s=%s", search->ranges[i].name,
            range_spell(&search->ranges[i], tuner_latest(search->tuner, i)->best).text);
}

static void free_steering(Steering *steering) {
    tuning_search_free(((TuningSteering *)steering)->search);
    g_free(steering);
}

Steering *tuning_steering_new(const Plan *plan) {
    TuningSteering steering = {{decide, player_spec, describe, free_steering},
                               tuning_search_new(plan)};
    return g_memdup2(&steering, sizeof steering);
}
