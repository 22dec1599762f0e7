#include "harness/stats/sprt.h"

#include <math.h>

#include "harness/stats/likelihood.h"

// Past this, a score is too near 0 or 1 for any number of games to tell.
enum { MAX_LOGISTIC_ELO = 3000 };

// Normalised Elo fixes (mean - 1/2) / deviation. That is not linear in the distribution, so it is
// made linear around the last fit until the fit stands still. Only the first round can fail.
static bool fit_normalized(const Observed *observed, double elo, double *fitted) {
    int steps = observed->steps;
    double ratio = elo * M_LN10 / 800 * (steps == 5 ? M_SQRT2 : 1), multiplier = 0, moved = 1;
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

double sprt_llr(const Sprt *sprt, const Sample *sample) {
    if (sample_size(sample) == 0)
        return 0;
    Observed observed = likelihood_observe(sample);
    double under_elo0[MAX_SCORE_STEPS], under_elo1[MAX_SCORE_STEPS];
    fit(&observed, sprt->model, sprt->elo0, under_elo0);
    fit(&observed, sprt->model, sprt->elo1, under_elo1);
    return likelihood_ratio(&observed, under_elo1, under_elo0);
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
