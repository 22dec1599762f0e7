#include "harness/stats/sprt.h"

#include <math.h>

#include "harness/stats/likelihood.h"

// Past this, a score is too near 0 or 1 for any number of games to tell.
enum { MAX_LOGISTIC_ELO = 3000 };

static double ratio_per_elo(int steps) {
    return M_LN10 / 800 * sqrt((steps - 1) / 2.0);
}

// Normalised Elo fixes (mean - 1/2) / deviation. That is not linear in the distribution, so it is
// made linear around the last fit until the fit stands still. Only the first round can fail.
static bool fit_normalized(const Observed *observed, double elo, double *fitted) {
    int steps = observed->steps;
    double ratio = elo * ratio_per_elo(steps), multiplier = 0, moved = 1;
    for (int i = 0; i < steps; i++)
        fitted[i] = 1.0 / steps;
    for (int round = 0; round < 10 && moved >= 1e-9; round++) {
        double mean, variance, gaps[MAX_SCORE_STEPS] = {0}, before[MAX_SCORE_STEPS];
        likelihood_moments(steps, fitted, &mean, &variance);
        double scale = ratio / (2 * sqrt(variance));
        for (int i = 0; i < steps; i++) {
            double score = likelihood_step_score(steps, i);
            gaps[i] = score - 0.5 - scale * (variance + (score - mean) * (score - mean));
            before[i] = fitted[i];
        }
        if (!likelihood_fit(observed, gaps, &multiplier, fitted))
            return round > 0;
        moved = 0;
        for (int i = 0; i < steps; i++)
            moved = fabs(fitted[i] - before[i]) > moved ? fabs(fitted[i] - before[i]) : moved;
    }
    return true;
}

static bool fit(const Observed *observed, SprtModel model, double elo, double *fitted) {
    if (model == SPRT_NORMALIZED && elo != 0)
        return fit_normalized(observed, elo, fitted);
    likelihood_fit_score(observed, elo_to_score(elo), fitted);
    return fabs(elo) <= MAX_LOGISTIC_ELO;
}

bool sprt_check(const Sprt *sprt, int steps, Error *error) {
    if (!(sprt->elo0 < sprt->elo1))
        return error_input(error, "found elo0 %g and elo1 %g; elo0 must be the lower", sprt->elo0,
                           sprt->elo1);
    if (!(sprt->alpha > 0 && sprt->beta > 0 && sprt->alpha + sprt->beta < 1))
        return error_input(error,
                           "found alpha %g and beta %g; allowed: each above 0, and together "
                           "below 1",
                           sprt->alpha, sprt->beta);
    Observed observed = likelihood_observe(&(Sample){.steps = steps});
    double fitted[MAX_SCORE_STEPS], farthest = -sprt->elo0 > sprt->elo1 ? sprt->elo0 : sprt->elo1;
    if (fit(&observed, sprt->model, farthest, fitted))
        return true;
    int limit = sprt->model == SPRT_LOGISTIC ? MAX_LOGISTIC_ELO : 0;
    while (fit(&observed, sprt->model, limit + 1, fitted))
        limit++;
    return error_input(error,
                       "a bound of %g Elo has no solution in the %s model; allowed: -%d to %d",
                       farthest, sprt_model_name(sprt->model), limit, limit);
}

static double observed_elo(const Observed *observed, SprtModel model) {
    double mean, variance;
    likelihood_moments(observed->steps, observed->shares, &mean, &variance);
    return model == SPRT_LOGISTIC ? elo_from_score(mean)
                                  : (mean - 0.5) / sqrt(variance) / ratio_per_elo(observed->steps);
}

// The log-likelihood ratio that rules a hypothesis out: 11.8 by default, or odds of 130,000 to 1.
// A true hypothesis is ruled out so seldom that the test's error rates do not move.
static double ruling_out(const Sprt *sprt) {
    Interval bounds = sprt_bounds(sprt);
    return fmax(10, 4 * fmax(-bounds.low, bounds.high));
}

SprtState sprt_test(const Sprt *sprt, const Sample *sample) {
    if (sample_size(sample) == 0)
        return (SprtState){0};
    Observed observed = likelihood_observe(sample);
    double under_elo0[MAX_SCORE_STEPS], under_elo1[MAX_SCORE_STEPS], mean = 0, squares = 0;
    double longest = 0;
    fit(&observed, sprt->model, sprt->elo0, under_elo0);
    fit(&observed, sprt->model, sprt->elo1, under_elo1);
    for (int i = 0; i < observed.steps; i++) {
        double step = log(under_elo1[i] / under_elo0[i]);
        mean += observed.shares[i] * step;
        squares += sample->counts[i] ? observed.shares[i] * step * step : 0;
        longest = sample->counts[i] ? fmax(longest, fabs(step)) : longest;
    }
    SprtState state = {observed.total * mean, .round_variance = fmax(0, squares - mean * mean),
                       longest};
    double elo = observed_elo(&observed, sprt->model);
    if (elo > sprt->elo0 && elo < sprt->elo1)
        state.against_both =
            likelihood_ratio(&observed, observed.shares, mean > 0 ? under_elo1 : under_elo0) /
            ruling_out(sprt);
    return state;
}

double sprt_distance(const Sprt *sprt, const SprtState *state) {
    Interval bounds = sprt_bounds(sprt);
    return fmin(fmin(bounds.high - state->llr, state->llr - bounds.low),
                (1 - state->against_both) * ruling_out(sprt));
}

// Wald's mean number of steps until a walk from `llr` leaves the bounds, which are moved out by
// Siegmund's allowance for the last step's overshoot.
static double steps_to_leave(const Sprt *sprt, double llr, double drift, double variance) {
    Interval bounds = sprt_bounds(sprt);
    double overshoot = 0.583 * sqrt(variance), pull = 2 * fabs(drift) / variance;
    double up = fmax(0, bounds.high - llr) + overshoot,
           down = fmax(0, llr - bounds.low) + overshoot;
    double ahead = drift > 0 ? up : down, behind = drift > 0 ? down : up;
    if (!(pull * (up + down) > 1e-6))
        return up * down / variance;
    double arrives = expm1(-pull * behind) / expm1(-pull * (up + down));
    return (arrives * ahead - (1 - arrives) * behind) / fabs(drift);
}

double sprt_expected_games(const Sprt *sprt) {
    // Without draws, a game moves the LLR by one of two steps that lie `gap` apart.
    double gap = (sprt->elo1 - sprt->elo0) * M_LN10 / 400, longest = 1;
    double score = sprt->model == SPRT_LOGISTIC ? elo_to_score((sprt->elo0 + sprt->elo1) / 2) : 0.5;
    double variance = gap * gap * score * (1 - score);
    // The drift is -variance / 2 under elo0, and as far above 0 under elo1.
    for (int step = -20; step <= 20; step++)
        longest = fmax(longest, steps_to_leave(sprt, 0, variance * step / 40, variance));
    return ceil(longest);
}

double sprt_rounds_left(const Sprt *sprt, const Sample *sample) {
    SprtState state = sprt_test(sprt, sample);
    double weight = sample_weight(sample), rounds = weight * (double)sample_size(sample);
    double left =
        steps_to_leave(sprt, state.llr, state.llr / rounds, fmax(state.round_variance, 1e-30));
    if (state.against_both > 0)
        left = fmin(left, rounds / state.against_both - rounds);
    return fmax(0, left) / weight;
}

// Take the LLR for a Brownian motion, and let f(x) be the density, without drift, of the paths from
// x that get to its last value without touching a bound: a sum over mirror images. Whatever the
// drift, (log f)' at 0 estimates it without bias, and -(log f)'' that estimate's variance.
SprtLean sprt_lean(const Sprt *sprt, const Sample *sample) {
    SprtState state = sprt_test(sprt, sample);
    double time = state.round_variance * sample_weight(sample) * (double)sample_size(sample);
    if (!(time > 1e-9))
        return (SprtLean){0, 1};
    Interval bounds = sprt_bounds(sprt);
    double end = state.llr, overshoot = 0.583 * sqrt(state.round_variance);
    double high = end > bounds.high ? end + 1e-3 : bounds.high + overshoot;
    double width = high - (end < bounds.low ? end - 1e-3 : bounds.low - overshoot);
    double span = fmin(time, 2 * width * width); // by then the start is forgotten
    double density = 0, slope = 0, curve = 0;
    for (int image = -20; image < 20; image++) {
        int sign = image % 2 ? -1 : 1;
        double gap = sign > 0 ? end + image * width : end - 2 * high + (image + 1) * width;
        double term = exp((end * end - gap * gap) / (2 * span));
        density += sign * term;
        slope += term * gap / span;
        curve += sign * term * (gap * gap / span - 1) / span;
    }
    double drift = slope / density;
    return (SprtLean){(drift - end / time) * sqrt(time), time * (drift * drift - curve / density)};
}

Interval sprt_bounds(const Sprt *sprt) {
    return (Interval){log(sprt->beta / (1 - sprt->alpha)), log((1 - sprt->beta) / sprt->alpha)};
}

Verdict sprt_decide(const Sprt *sprt, double llr) {
    Interval bounds = sprt_bounds(sprt);
    return llr < bounds.low ? VERDICT_FAIL : llr > bounds.high ? VERDICT_PASS : VERDICT_NONE;
}

const char *sprt_model_name(SprtModel model) {
    return model == SPRT_LOGISTIC ? "logistic" : "normalized";
}
