#include "harness/stats/stopping.h"

#include <math.h>

#include "harness/stats/likelihood.h"

enum {
    // A match with no limit gives up after this many repeats in a row, or disputed rounds in all,
    // and ten for each new round.
    LEAST_ROUNDS_TO_GIVE_UP = 100,
    LEAST_ROUNDS_TO_FORECAST = 10,
};

// Point i is round (i + 1) * stride, or the latest round on the way there.
static bool extend_path(Tally *tally, Error *error) {
    if (!tally->path && !(tally->path = allocate(SPRT_PATH_POINTS, sizeof *tally->path, error)))
        return false;
    uint64_t last = tally->rounds - 1, stride = 1;
    while (last / stride >= SPRT_PATH_POINTS)
        stride *= 2;
    if (last / stride + 1 < (uint64_t)tally->path_count)
        for (int i = 0; i < SPRT_PATH_POINTS / 2; i++)
            tally->path[i] = tally->path[2 * i + 1];
    tally->path[last / stride].games = tally->games;
    tally->path[last / stride].llr = tally->llr;
    tally->path_count = (int)(last / stride) + 1;
    return true;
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

static bool is_precise(const Tally *tally, double precision) {
    double slack = 10 * tally->round_games / tally_weight(tally);
    return (double)tally->games + slack >= 0.98 * games_for_precision(tally, precision) &&
           reach_of(tally) <= precision;
}

static Stop reason_to_give_up(const Tally *tally) {
    uint64_t patience = LEAST_ROUNDS_TO_GIVE_UP + 10 * (tally->rounds - tally->repeats);
    if (tally->games / (uint64_t)tally->round_games >= tally->rounds + patience)
        return STOP_DISPUTES;
    return tally->repeats_in_a_row >= patience ? STOP_REPEATS : STOP_NONE;
}

bool stopping_judge(const StoppingRule *rule, Tally *tally, Error *error) {
    tally->stop = rule->games ? STOP_NONE : reason_to_give_up(tally);
    tally->judged_rounds = tally->rounds;
    if (rule->sprt && tally->rounds) {
        Sample sample = tally_sample(tally, 0);
        SprtState state = sprt_test(rule->sprt, &sample);
        tally->llr = state.llr;
        if (!extend_path(tally, error))
            return false;
        if (sprt_decide(rule->sprt, state.llr) != VERDICT_NONE)
            tally->stop = STOP_SPRT;
        else if (state.against_both >= 1)
            tally->stop = STOP_NEITHER_BOUND;
    }
    if (rule->precision > 0 && tally->rounds && is_precise(tally, rule->precision))
        tally->stop = STOP_PRECISION;
    if (rule->is_gate && tally_forfeits(tally) > rule->max_forfeits)
        tally->stop = STOP_FORFEITS;
    return true;
}

double stopping_expected_games(const StoppingRule *rule) {
    if (rule->sprt)
        return sprt_expected_games(rule->sprt);
    // No game varies more than the toss of a coin.
    return rule->precision > 0 ? ceil(pow(Z_95 / 2 / rule->precision, 2)) : (double)rule->games;
}

double stopping_games_needed(const StoppingRule *rule, const Tally *tally) {
    double games = (double)tally->games;
    if (tally->stop)
        return 0;
    if (!stopping_is_sequential(rule))
        return fmax(0, (double)rule->games - games);
    if (tally->rounds < LEAST_ROUNDS_TO_FORECAST)
        return fmax(tally->round_games, stopping_expected_games(rule) - games);
    Sample sample = tally_sample(tally, 0);
    // An interval shrinks with the root of the games; while all rounds are equal, with the games.
    double needed = rule->sprt ? sprt_rounds_left(rule->sprt, &sample) * tally->round_games
                               : fmax(games_for_precision(tally, rule->precision),
                                      games * reach_of(tally) / rule->precision) -
                                     games;
    return ceil(fmax(tally->round_games, needed));
}

double stopping_games_left(const StoppingRule *rule, const Tally *tally) {
    double allowed = rule->games ? fmax(0, (double)rule->games - (double)tally->games) : INFINITY;
    return fmin(allowed, stopping_games_needed(rule, tally));
}
