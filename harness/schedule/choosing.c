#include "harness/schedule/choosing.h"

#include <math.h>

#include "harness/results/rating_list.h"
#include "harness/stats/fit.h"

enum { LEADERS_SHOWN = 3 };

// What the learned grants of one match add up to.
typedef struct {
    guint first_duel;
    double games, distinct;
    double points[MAX_PAIRS];
} Evidence;

// Step n learns batch n - 2 and grants batch n. A resumed run takes its steps again, without the
// grants that it has, and so comes to the same beliefs.
typedef struct {
    Steering base;
    Plan *plan;
    Matchmaker matchmaker;
    GArray *duels;    // a league's earlier games, and then each match's pairs
    GArray *evidence; // by match
    int step;
    guint learned, allowed; // how many grants
    bool has_failed;        // forfeits have stopped a match, so no more are granted
} Choosing;

static bool is_played(const Choosing *self, const Ledger *ledger, int batch) {
    uint64_t size = (uint64_t)plan_series(self->plan, 0)->round_games;
    for (guint i = self->learned; i < self->plan->grants->len; i++) {
        const Grant *grant = plan_grant_at(self->plan, i);
        if (grant->batch <= batch && !ledger->results[grant->match - 1].tally.stop &&
            !ledger_round(ledger, grant->match, grant->end / size - 1))
            return false;
    }
    return true;
}

// Repeats count in a pair's score, but add nothing to its weight.
static void learn_grant(Choosing *self, const Ledger *ledger, const Grant *grant) {
    const Result *result = &ledger->results[grant->match - 1];
    int seats = result->tally.players, pairs = seats * (seats - 1) / 2;
    if ((guint)grant->match > self->evidence->len) {
        g_array_append_vals(self->evidence, &(Evidence){self->duels->len}, 1);
        g_array_set_size(self->duels, self->duels->len + (guint)pairs);
    }
    Evidence *own = &g_array_index(self->evidence, Evidence, grant->match - 1);
    self->has_failed |= result->tally.stop && result->tally.games <= grant->end;
    const RoundScore *score;
    for (uint64_t size = result->tally.round_games, round = grant->first / size;
         round < grant->end / size && (score = ledger_round(ledger, grant->match, round));
         round++) {
        if (score->disputes)
            continue;
        own->games += (double)size;
        own->distinct += score->is_repeat ? 0 : (double)size;
        for (int pair = 0; pair < pairs; pair++)
            own->points[pair] += score->ahead[pair] / 2.0;
    }
    Duel *duels = &g_array_index(self->duels, Duel, own->first_duel);
    double weight = matchmaker_game_weight(seats) * own->distinct / MAX(own->games, 1);
    for (int b = 1; b < seats; b++)
        for (int a = 0; a < b; a++)
            duels[pair_index(a, b)] =
                (Duel){result->match.players[a], result->match.players[b], weight * own->games,
                       weight * own->points[pair_index(a, b)]};
}

typedef struct {
    uint16_t players[MAX_SEATS];
    uint64_t games;
} Choice;

static void grant_batch(Choosing *self) {
    Plan *plan = self->plan;
    uint64_t size = (uint64_t)plan_series(plan, 0)->round_games;
    uint64_t rounds = matchmaker_batch_rounds(plan->budget / size, (int)size);
    uint64_t step = size * matchmaker_lineup_rounds(&self->matchmaker, rounds);
    uint64_t left = MIN(rounds * size, plan_search_games(plan) - plan_granted(plan));
    for (guint i = self->learned; i < plan->grants->len; i++) {
        const Grant *grant = plan_grant_at(plan, i);
        matchmaker_expect(&self->matchmaker, plan_match(plan, grant->match).players,
                          (double)(grant->end - grant->first));
    }
    Rng rng = rng_stream(plan->seed + plan->salt, UINT64_MAX - 1, (uint64_t)self->step);
    // A lineup plays all its rounds in one go, so that its engines are started once.
    g_autofree Choice *choices = g_new0(Choice, left / step + 1);
    int count = 0;
    for (uint64_t games; (games = MIN(step, left)); left -= games) {
        Choice *same = choices, *next = &choices[count];
        matchmaker_choose(&self->matchmaker, &rng, next->players);
        matchmaker_expect(&self->matchmaker, next->players, (double)games);
        while (memcmp(same->players, next->players, sizeof next->players) != 0)
            same++;
        same->games += games;
        count += same == next;
    }
    for (int i = 0; i < count; i++)
        plan_grant(plan, self->step, choices[i].players, choices[i].games);
}

// Where every game was disputed, there is nobody to choose.
static bool wants_check(const Choosing *self) {
    double games = 0;
    for (guint i = 0; i < self->evidence->len; i++)
        games += g_array_index(self->evidence, Evidence, i).games;
    return games > 0 && plan_check_games(self->plan) && !plan_has_check(self->plan) &&
           !self->has_failed;
}

static bool take_step(Choosing *self, const Ledger *ledger, Error *error) {
    Plan *plan = self->plan;
    guint granted = plan->grants->len;
    while (self->learned < granted && plan_grant_at(plan, self->learned)->batch <= self->step - 2)
        learn_grant(self, ledger, plan_grant_at(plan, self->learned++));
    matchmaker_learn(&self->matchmaker, &g_array_index(self->duels, Duel, 0), (int)self->duels->len,
                     self->learned == granted || self->step == 0);
    uint16_t leaders[MAX_SEATS];
    if (plan_granted(plan) < plan_search_games(plan)) {
        if (!self->has_failed && (!granted || plan_grant_at(plan, granted - 1)->batch < self->step))
            grant_batch(self);
    } else if (self->learned == granted && wants_check(self)) {
        matchmaker_leaders(&self->matchmaker, self->matchmaker.seats, leaders);
        plan_grant(plan, self->step, leaders, plan_check_games(plan));
    }
    self->step++;
    return plan->grants->len == granted ||
           store_add_grants(ledger->store, &ledger->run, granted, error);
}

static bool decide(Steering *steering, Ledger *ledger, Scheduler *scheduler, Error *error) {
    Choosing *self = (Choosing *)steering;
    const GArray *grants = self->plan->grants;
    while (self->step == 0 ||
           (self->learned < grants->len && is_played(self, ledger, self->step - 2)))
        if (!take_step(self, ledger, error))
            return false;
    for (; self->allowed < grants->len; self->allowed++) {
        const Grant *grant = plan_grant_at(self->plan, self->allowed);
        scheduler_allow(scheduler, grant->match, grant->end);
    }
    if (self->learned < grants->len)
        return true;
    scheduler_close(scheduler);
    return ledger_end_matches(ledger, error);
}

static void describe(const Steering *steering, GString *text) {
    Choosing *self = (Choosing *)steering;
    const Plan *plan = self->plan;
    uint16_t leaders[LEADERS_SHOWN];
    int count = MIN(LEADERS_SHOWN, self->matchmaker.active);
    matchmaker_leaders(&self->matchmaker, count, leaders);
    if (plan_has_check(plan))
        g_string_append_printf(text, "checking %s", plan_entrant(plan, *leaders)->label);
    else if (!self->learned)
        g_string_append(text, "no leader yet");
    for (int i = 0; i < count && self->learned && !plan_has_check(plan); i++)
        g_string_append_printf(text, "%s%s %+.0f",
                               i ? ", " : "leading: ", plan_entrant(plan, leaders[i])->label,
                               self->matchmaker.beliefs[leaders[i]].strength * ELO_PER_UNIT);
}

static void free_choosing(Steering *steering) {
    Choosing *self = (Choosing *)steering;
    g_free(self->matchmaker.beliefs);
    g_array_unref(self->duels);
    g_array_unref(self->evidence);
    g_free(self);
}

// The retired players follow the plan's own.
static bool add_history(Choosing *self, Store *store, int64_t run, Error *error) {
    RatingList list;
    bool ok = rating_list_of_league(&list, store, run, false, error);
    const Ranking *ranking = list.rankings;
    g_autofree int *players = ok ? g_new(int, ranking->count + 1) : NULL;
    for (int rank = 0; ok && rank < ranking->count; rank++) {
        players[rank] = rating_list_entrant(&list, ranking->standings[rank].index);
        players[rank] = players[rank] == NOBODY ? self->matchmaker.players++ : players[rank];
    }
    for (int i = 0; ok && i < ranking->head_to_head_count; i++) {
        const HeadToHead *met = &ranking->head_to_heads[i];
        double games = matchmaker_game_weight(self->matchmaker.seats) * (double)met->games;
        g_array_append_vals(
            self->duels, &(Duel){players[met->a], players[met->b], games, games * met->score.value},
            1);
    }
    rating_list_destroy(&list);
    return ok;
}

Steering *choosing_new(Store *store, const Run *run, Error *error) {
    Plan *plan = run->plan;
    int players = (int)plan->entrants->len;
    Choosing self = {{decide, NULL, describe, free_choosing},
                     plan,
                     {NULL, players, players, plan_variant(plan, 0)->game->players,
                      plan->tournament == TOURNAMENT_RACE},
                     g_array_new(false, false, sizeof(Duel)),
                     g_array_new(false, false, sizeof(Evidence))};
    bool ok = self.matchmaker.is_race || add_history(&self, store, run->id, error);
    self.matchmaker.beliefs = g_new0(Belief, self.matchmaker.players);
    Steering *steering = g_memdup2(&self, sizeof self);
    if (!ok)
        g_clear_pointer(&steering, free_choosing);
    return steering;
}
