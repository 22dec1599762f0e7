#include "harness/results/stopping.h"

#include <math.h>

#include "harness/stats/likelihood.h"

enum {
    // A match with no limit gives up after this many repeats in a row, or disputed rounds in all,
    // and ten for each new round.
    LEAST_ROUNDS_TO_GIVE_UP = 100,
    LEAST_ROUNDS_TO_FORECAST = 10,
};

// Rounds go unjudged only while this many times their number could not end the match.
enum { SAFETY = 4 };
// The LLR moves smoothly only with scores that have occurred this often.
enum { COMMON_SCORE = 32 };

static uint64_t path_stride(uint64_t rounds) {
    uint64_t stride = 1;
    while ((rounds - 1) / stride >= SPRT_PATH_POINTS)
        stride *= 2;
    return stride;
}

// Point i is round (i + 1) * stride, or the latest round on the way there.
static void extend_path(Judged *judged) {
    if (!judged->path)
        judged->path = g_new0(LlrPoint, SPRT_PATH_POINTS);
    int last = (int)((judged->rounds - 1) / path_stride(judged->rounds));
    if (last + 1 < judged->path_count)
        for (int i = 0; i < SPRT_PATH_POINTS / 2; i++)
            judged->path[i] = judged->path[2 * i + 1];
    judged->path[last] = (LlrPoint){judged->games, judged->llr};
    judged->path_count = last + 1;
}

static double distinct_rounds(const Tally *tally) {
    return (double)(tally->rounds - tally->repeats);
}

// The rounds after this one that need no test: few enough that the steps of the LLR stay about as
// they are, and short of the path's next point.
static uint64_t sprt_quiet_rounds(const Sprt *sprt, const SprtState *state, const Tally *tally) {
    uint64_t stride = path_stride(tally->rounds);
    double steps = sprt_distance(sprt, state) / (SAFETY * state->longest_step);
    return (uint64_t)fmax(0, fmin(fmin(steps, distinct_rounds(tally) / 64),
                                  (double)(stride - 1 - tally->rounds % stride)));
}

static Stop test_sprt(const Sprt *sprt, Tally *tally) {
    Sample sample = tally_ahead(tally, 0, 1);
    SprtState state = sprt_test(sprt, &sample);
    tally->judged->llr = state.llr;
    tally->judged->due = tally->rounds + 1;
    extend_path(tally->judged);
    uint64_t rarest = UINT64_MAX;
    for (int i = 0; i < sample.steps; i++)
        // Without draws a pair has no odd score.
        if (tally->draws || tally->players > 2 || i % 2 == 0)
            rarest = MIN(rarest, sample.counts[i]);
    if ((double)rarest * tally_weight(tally) >= COMMON_SCORE && !tally->disputed)
        tally->judged->due += sprt_quiet_rounds(sprt, &state, tally);
    return sprt_decide(sprt, state.llr) != VERDICT_NONE ? STOP_SPRT
           : state.against_both >= 1                    ? STOP_NEITHER_BOUND
                                                        : STOP_NONE;
}

// The games that the normal approximation asks for, which is far cheaper than an interval.
static double games_for_precision(const Tally *tally, double precision) {
    Sample sample = tally_sample(tally, 0);
    Observed observed = likelihood_observe(&sample);
    double mean, variance, weight = tally_weight(tally);
    likelihood_moments(observed.steps, observed.shares, &mean, &variance);
    return Z_95 * Z_95 * variance / (precision * precision) * tally->round_games / weight;
}

static double reach_of(const Tally *tally) {
    Estimate score = tally_score(tally, 0);
    return fmax(score.value - score.interval.low, score.interval.high - score.value);
}

// Neither measure can fall faster than the distinct rounds grow.
static Stop test_precision(double precision, Tally *tally) {
    double slack = 10 * tally->round_games / tally_weight(tally);
    double excess = 0.98 * games_for_precision(tally, precision) / ((double)tally->games + slack);
    bool is_precise = excess <= 1 && (excess = reach_of(tally) / precision) <= 1;
    double quiet = tally->disputed ? 0 : distinct_rounds(tally) * fmin(excess - 1, 1) / SAFETY;
    tally->judged->due = tally->rounds + 1 + (uint64_t)fmax(0, quiet);
    return is_precise ? STOP_PRECISION : STOP_NONE;
}

static Stop reason_to_give_up(const Tally *tally) {
    uint64_t patience = LEAST_ROUNDS_TO_GIVE_UP + 10 * (tally->rounds - tally->repeats);
    if (tally->games >= (tally->rounds + patience) * tally->round_games)
        return STOP_DISPUTES;
    return tally->repeats_in_a_row >= patience ? STOP_REPEATS : STOP_NONE;
}

void stopping_judge(const Series *rule, Tally *tally) {
    Stop stop = STOP_NONE;
    if (stopping_is_sequential(rule)) {
        Judged *judged = tally->judged = tally->judged ? tally->judged : g_new0(Judged, 1);
        // A first draw or dispute is no small step.
        bool is_due = tally->rounds >= judged->due || tally->disputed ||
                      judged->has_draws != (tally->draws > 0);
        judged->rounds = tally->rounds;
        judged->games = tally->games;
        judged->has_draws = tally->draws > 0;
        if (is_due && tally->rounds)
            stop = rule->has_sprt ? test_sprt(&rule->sprt, tally)
                                  : test_precision(rule->precision, tally);
    }
    // A referee's failure must not end a night's games, which a higher max_forfeits can still use.
    tally->stop =
        stopping_is_gate(rule) && tally->forfeits - tally->failed > rule->expect.max_forfeits
            ? STOP_FORFEITS
        : stop || rule->games ? stop
                              : reason_to_give_up(tally);
}

void stopping_settle(const Series *rule, Tally *tally) {
    if (rule->has_sprt && tally->rounds && tally->judged && tally->judged->rounds == tally->rounds)
        test_sprt(&rule->sprt, tally);
}

double stopping_expected_games(const Series *rule) {
    if (rule->has_sprt)
        return sprt_expected_games(&rule->sprt);
    // No game varies more than the toss of a coin.
    return rule->precision > 0 ? ceil(pow(Z_95 / 2 / rule->precision, 2)) : (double)rule->games;
}

double stopping_games_needed(const Series *rule, const Tally *tally) {
    double games = (double)tally->games;
    if (tally->stop)
        return 0;
    if (!stopping_is_sequential(rule))
        return fmax(0, (double)rule->games - games);
    if (tally->rounds < LEAST_ROUNDS_TO_FORECAST)
        return fmax(tally->round_games, stopping_expected_games(rule) - games);
    Sample sample = tally_ahead(tally, 0, 1);
    // An interval shrinks with the root of the games; while all rounds are equal, with the games.
    double needed = rule->has_sprt ? sprt_rounds_left(&rule->sprt, &sample) * tally->round_games
                                   : fmax(games_for_precision(tally, rule->precision),
                                          games * reach_of(tally) / rule->precision) -
                                         games;
    return ceil(fmax(tally->round_games, needed));
}

double stopping_games_left(const Series *rule, const Tally *tally) {
    double allowed = rule->games ? fmax(0, (double)rule->games - (double)tally->games) : INFINITY;
    return fmin(allowed, stopping_games_needed(rule, tally));
}
